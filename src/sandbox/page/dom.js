export const byId = (id) => document.getElementById(id);

/** Builds an element from "tag.class.class". Strings become text nodes, so nobody's words become markup. */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) if (value !== undefined) element[key] = value;
  element.append(...present(children));
  return element;
}

export function button(classes, onclick, ...children) {
  return h(`button.${classes}`, { type: "button", onclick }, ...children);
}

export function iconButton(label, symbol, onclick) {
  return Object.assign(button("icon", onclick, symbol), { ariaLabel: label, title: label });
}

const signatures = new WeakMap();

/** Redraws a region only when what it shows has changed, and gives the focus back to the field that had it. */
export function redraw(region, shown, draw) {
  const signature = JSON.stringify(shown ?? null);
  if (signatures.get(region) === signature) return false;
  signatures.set(region, signature);
  const focused = region.contains(document.activeElement) && document.activeElement.id;
  region.replaceChildren(...present([draw()]));
  if (focused) byId(focused)?.focus();
  return true;
}

function present(children) {
  return children.flat(Number.POSITIVE_INFINITY).filter(Boolean);
}
