import { button, h, iconButton } from "./dom.js";
import { ask, openMenu, toast } from "./popups.js";
import { state, upload } from "./store.js";
import { drawText, isWebLink } from "./text.js";

const INPUT_TYPES = {
  plain_text_input: "text",
  email_text_input: "email",
  url_text_input: "url",
  number_input: "number",
  datepicker: "date",
  timepicker: "time",
};
const fileNames = new Map();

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
    oninput: () => (isPicker ? field.choose([input.value]) : field.set([input.value])),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || !field.dispatches) return;
      event.preventDefault();
      void field.send([input.value]);
    },
  });
}

function choicesOf(element) {
  const { people, channels } = state.screen;
  const persons = people.filter((each) => !each.isBot).map(({ id, name }) => ({ value: id, label: name }));
  const rooms = channels.filter(({ name }) => name).map(({ id, name }) => ({ value: id, label: `#${name}` }));
  if (element.type.endsWith("users_select")) return persons;
  if (element.type.endsWith("channels_select")) return rooms;
  if (element.type.endsWith("conversations_select")) {
    const kinds = element.filter?.include ?? ["im", "public"];
    return [...(kinds.includes("im") ? persons : []), ...(kinds.includes("public") ? rooms : [])];
  }
  const options = element.options ?? element.option_groups.flatMap((group) => group.options);
  return options.map(({ value, text, description }) => ({
    value,
    label: drawText(text),
    note: drawText(description),
  }));
}

function selectOf(element, field, choices, onchange) {
  const prompt = drawText(element.placeholder) ?? "Select an option";
  const options = [{ value: "", label: prompt }, ...choices].map(({ value, label }) =>
    h("option", { value }, label),
  );
  return h(
    "select.field",
    { id: field.id, title: prompt, onchange: ({ target }) => onchange(target.value) },
    options,
  );
}

function drawSelect(element, field) {
  const select = selectOf(element, field, choicesOf(element), (value) =>
    value ? field.choose([value]) : field.set([]),
  );
  return Object.assign(select, { value: field.get()[0] ?? "" });
}

/** The chosen values as removable chips, above the control that adds more. */
function drawChips(field, labelOf, drawAdder) {
  const box = h("div.chips");
  const change = (entry) => {
    void field.choose(entry);
    fill();
  };
  const chip = (value) => {
    const remove = () => change(field.get().filter((each) => each !== value));
    return h("span.chip", {}, labelOf(value), iconButton(`Remove ${labelOf(value)}`, "×", remove));
  };
  const fill = () =>
    box.replaceChildren(
      ...field.get().map(chip),
      drawAdder((more) => change([...field.get(), ...more])),
    );
  fill();
  return box;
}

function drawMultiSelect(element, field) {
  const choices = choicesOf(element);
  const left = () => choices.filter(({ value }) => !field.get().includes(value));
  const labelOf = (value) => choices.find((choice) => choice.value === value)?.label ?? value;
  return drawChips(field, labelOf, (add) => selectOf(element, field, left(), (value) => add([value])));
}

function drawFiles(element, field) {
  async function store(file) {
    const id = await upload(file);
    fileNames.set(id, file.name);
    return id;
  }
  const drawPicker = (add) =>
    h("input.files", {
      id: field.id,
      type: "file",
      multiple: element.max_files !== 1,
      accept: element.filetypes?.map((type) => `.${type}`).join(","),
      onchange: ({ target }) =>
        Promise.all([...target.files].map(store)).then(add, (error) => toast(error.message)),
    });
  return drawChips(field, (id) => fileNames.get(id) ?? "File", drawPicker);
}

function drawTicks(element, field) {
  const type = element.type === "checkboxes" ? "checkbox" : "radio";
  const onchange = () => field.choose([...group.querySelectorAll(":checked")].map(({ value }) => value));
  const ticks = choicesOf(element).map(({ value, label, note }) => {
    const input = h("input", { type, name: field.id, value, checked: field.get().includes(value) });
    return h("label.tick", {}, input, h("span", {}, label, note && h("small", {}, note)));
  });
  const group = h("div", { onchange }, ticks);
  return group;
}
