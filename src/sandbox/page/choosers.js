import { h, iconButton } from "./dom.js";
import { toast } from "./popups.js";
import { state, upload } from "./store.js";
import { drawText } from "./text.js";

const fileNames = new Map();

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

export function drawSelect(element, field) {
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

export function drawMultiSelect(element, field) {
  const choices = choicesOf(element);
  const left = () => choices.filter(({ value }) => !field.get().includes(value));
  const labelOf = (value) => choices.find((choice) => choice.value === value)?.label ?? value;
  return drawChips(field, labelOf, (add) => selectOf(element, field, left(), (value) => add([value])));
}

export function drawFiles(element, field) {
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

export function drawTicks(element, field) {
  const type = element.type === "checkboxes" ? "checkbox" : "radio";
  const onchange = () => field.choose([...group.querySelectorAll(":checked")].map(({ value }) => value));
  const ticks = choicesOf(element).map(({ value, label, note }) => {
    const input = h("input", { type, name: field.id, value, checked: field.get().includes(value) });
    return h("label.tick", {}, input, h("span", {}, label, note && h("small", {}, note)));
  });
  const group = h("div", { onchange }, ticks);
  return group;
}
