import { button, byId, h } from "./dom.js";

let toastTimer;

export function toast(words) {
  const element = Object.assign(byId("toast"), { textContent: words, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => Object.assign(element, { hidden: true }), 6000);
}

/** Opens a menu of `{label, note?, run}` beside the button that was pressed. */
export function openMenu(anchor, items) {
  const entries = items.map(({ label, note, run }) => {
    const choose = () => {
      menu.hidePopover();
      run();
    };
    return Object.assign(button("", choose, label, note && h("small", {}, note)), { role: "menuitem" });
  });
  const menu = h("div.menu", { popover: "auto", role: "menu" }, entries);
  menu.addEventListener("toggle", ({ newState }) => newState === "closed" && menu.remove());
  const { right, bottom } = anchor.getBoundingClientRect();
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(8, right - menu.offsetWidth)}px`;
  menu.style.top = `${Math.min(bottom + 4, innerHeight - menu.offsetHeight - 8)}px`;
  entries[0]?.focus();
}

/** Resolves to whether the person agreed. */
export function ask({ title, body, yes, no, danger }) {
  const dialog = h(
    "dialog.sheet.confirm",
    { role: "alertdialog" },
    h("header", {}, h("h2", {}, title)),
    h("div.body", {}, body),
    h(
      "footer",
      {},
      button("button", () => dialog.close(), no),
      button(`button.${danger ? "danger" : "primary"}`, () => dialog.close("yes"), yes),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
