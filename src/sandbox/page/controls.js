import { drawFiles, drawMultiSelect, drawSelect, drawTicks } from "./choosers.js";
import { button, h } from "./dom.js";
import { ask, openMenu } from "./popups.js";
import { drawText, isWebLink } from "./text.js";

const INPUT_TYPES = {
  plain_text_input: "text",
  email_text_input: "email",
  url_text_input: "url",
  number_input: "number",
  datepicker: "date",
  timepicker: "time",
};

export const controlId = (block, element, surface) =>
  [surface.id, block.block_id, element.action_id].join("/");

/** An interactive element. What it holds is kept in `surface.entries`, always as a list of strings. */
export function drawControl(block, element, surface) {
  const { entries } = surface;
  const field = {
    id: controlId(block, element, surface),
    dispatches: block.type !== "input" || block.dispatch_action,
    get: () => [entries[block.block_id]?.[element.action_id] ?? []].flat(),
    set(entry) {
      entries[block.block_id] = { ...entries[block.block_id], [element.action_id]: entry };
    },
    async send(entry, url) {
      if (!field.dispatches || !(await confirmed(element.confirm))) return;
      if (isWebLink(url)) open(url, "_blank", "noopener,noreferrer");
      await surface.send(block, element, entry);
    },
    choose(entry) {
      field.set(entry);
      return field.send(entry);
    },
  };
  if (element.type in INPUT_TYPES) return drawTyped(element, field);
  if (element.type.startsWith("multi_")) return drawMultiSelect(element, field);
  if (element.type.endsWith("_select")) return drawSelect(element, field);
  const draw =
    { button: drawButton, overflow: drawOverflow, file_input: drawFiles }[element.type] ?? drawTicks;
  return draw(element, field);
}

function confirmed(dialog) {
  if (!dialog) return true;
  const [title, body, yes = "Yes", no = "Cancel"] = [
    dialog.title,
    dialog.text,
    dialog.confirm,
    dialog.deny,
  ].map(drawText);
  return ask({ title, body, yes, no, danger: dialog.style === "danger" });
}

function drawButton(element, field) {
  return button(
    `button.${element.style ?? ""}`,
    () => field.send(undefined, element.url),
    drawText(element.text),
  );
}

function drawOverflow(element, field) {
  const items = element.options.map(({ text, value, url }) => ({
    label: drawText(text),
    run: () => field.send([value], url),
  }));
  const more = button("button.overflow", () => openMenu(more, items), "•••");
  return Object.assign(more, { ariaLabel: "More options" });
}

function drawTyped(element, field) {
  const isPicker = element.type.endsWith("picker");
  const input = element.multiline
    ? h("textarea.field")
    : h("input.field", { type: INPUT_TYPES[element.type] });
  return Object.assign(input, {
    id: field.id,
    value: field.get()[0] ?? "",
    placeholder: drawText(element.placeholder) ?? "",
    autocomplete: "off",
    autofocus: element.focus_on_load === true,
    oninput: () => (isPicker ? field.choose([input.value]) : field.set([input.value])),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || !field.dispatches) return;
      event.preventDefault();
      void field.send([input.value]);
    },
  });
}
