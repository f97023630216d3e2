import { extname } from "node:path";
import { type Control, controlsIn, optionsOf, type Piece } from "./block-kit.js";
import type { FieldValue, FieldValues, View } from "./state.js";
import type { Workspace } from "./workspace.js";

/** Each kind of field: the property with its first value, and the one that carries its value in a payload. */
const FIELDS: Record<string, [initial: string, sent: string]> = {
  plain_text_input: ["initial_value", "value"],
  email_text_input: ["initial_value", "value"],
  url_text_input: ["initial_value", "value"],
  number_input: ["initial_value", "value"],
  static_select: ["initial_option", "selected_option"],
  radio_buttons: ["initial_option", "selected_option"],
  overflow: ["", "selected_option"],
  multi_static_select: ["initial_options", "selected_options"],
  checkboxes: ["initial_options", "selected_options"],
  users_select: ["initial_user", "selected_user"],
  multi_users_select: ["initial_users", "selected_users"],
  channels_select: ["initial_channel", "selected_channel"],
  multi_channels_select: ["initial_channels", "selected_channels"],
  conversations_select: ["initial_conversation", "selected_conversation"],
  multi_conversations_select: ["initial_conversations", "selected_conversations"],
  datepicker: ["initial_date", "selected_date"],
  timepicker: ["initial_time", "selected_time"],
  file_input: ["", "files"],
};

function fieldsIn(blocks: Piece[]): Control[] {
  return controlsIn(blocks).filter(({ element }) => element.type !== "button" && element.type !== "overflow");
}

export function entryOf(entries: FieldValues, { block, element }: Control): FieldValue | undefined {
  return entries[String(block.block_id)]?.[String(element.action_id)];
}

export function setEntry(entries: FieldValues, { block, element }: Control, entry: FieldValue): void {
  const blockId = String(block.block_id);
  entries[blockId] = { ...entries[blockId], [String(element.action_id)]: entry };
}

/** A field whose ids are unchanged keeps what it held, whatever its new initial value. */
export function startingEntries(blocks: Piece[], before: FieldValues = {}): FieldValues {
  const entries: FieldValues = {};
  for (const control of fieldsIn(blocks)) {
    const initial = control.element[FIELDS[String(control.element.type)]?.[0] ?? ""] ?? [];
    const values = [initial as string | Piece]
      .flat()
      .map((one) => (typeof one === "string" ? one : one.value));
    setEntry(entries, control, entryOf(before, control) ?? (values as string[]));
  }
  return entries;
}

/** One field's value as a payload carries it. */
export function sentValue(
  element: Piece,
  entry: FieldValue | undefined,
  workspace: Workspace,
  url: string,
): Piece {
  const key = FIELDS[String(element.type)]?.[1];
  if (!key) return { type: element.type };
  const values = filled(entry).map((value) => {
    if (key === "files") return describeUpload(workspace, value, url);
    return key.startsWith("selected_option") ? optionsOf(element).find((one) => one.value === value) : value;
  });
  return { type: element.type, [key]: key.endsWith("s") ? values.filter(Boolean) : (values[0] ?? null) };
}

export function sentValues(blocks: Piece[], entries: FieldValues, workspace: Workspace, url: string): object {
  const values: Record<string, object> = {};
  for (const control of fieldsIn(blocks)) {
    const { block, element } = control;
    const value = sentValue(element, entryOf(entries, control), workspace, url);
    values[String(block.block_id)] = {
      ...values[String(block.block_id)],
      [String(element.action_id)]: value,
    };
  }
  return values;
}

export function describeUpload(workspace: Workspace, id: string, url: string): object | undefined {
  const upload = workspace.uploads.get(id);
  if (!upload) return undefined;
  const { name, user, bytes } = upload;
  const address = `${url}/files/${id}/${encodeURIComponent(name)}`;
  const links = { url_private: address, url_private_download: address };
  return { id, name, title: name, user, filetype: fileType(name), size: bytes.length, ...links };
}

/** What Slack's own client objects to before it submits, by block id. */
export function formErrors(view: View, workspace: Workspace): Record<string, string> {
  const errors: Record<string, string> = {};
  for (const control of fieldsIn(view.content.blocks).filter(({ block }) => block.type === "input")) {
    const error = objection(control, filled(entryOf(view.entries, control)), workspace);
    if (error) errors[String(control.block.block_id)] = error;
  }
  return errors;
}

function objection({ block, element }: Control, values: string[], workspace: Workspace): string | undefined {
  const [first] = values;
  if (first === undefined) return block.optional ? undefined : "Please complete this required field.";
  const { min_length = 0, max_length = 3000, max_files = 10, filetypes } = element;
  if (first.length > max_length) return `Enter at most ${max_length} characters.`;
  if (first.length < min_length) return `Enter at least ${min_length} characters.`;
  if (element.type === "url_text_input" && !URL.canParse(first)) return "Enter a valid link.";
  if (element.type === "email_text_input" && !first.includes("@")) return "Enter a valid e-mail address.";
  if (element.type === "number_input" && Number.isNaN(Number(first))) return "Enter a number.";
  if (element.type !== "file_input") return undefined;
  if (values.length > max_files) return `Add at most ${max_files} files.`;
  const types = values.map((id) => fileType(workspace.uploads.get(id)?.name ?? ""));
  return filetypes && types.some((type) => !filetypes.includes(type))
    ? "That file type is not allowed."
    : undefined;
}

function filled(entry: FieldValue | undefined): string[] {
  return [entry ?? []].flat().filter((value) => value !== "");
}

function fileType(name: string): string {
  return extname(name).slice(1).toLowerCase();
}
