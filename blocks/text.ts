import type { types } from "@slack/bolt";

export type Block = types.KnownBlock;
export type Button = types.Button;
export type Modal = types.ModalView;

/** `text` is what notifications and screen readers get. It is mrkdwn, so it must be escaped. */
export interface Message {
  text: string;
  blocks: Block[];
}

/** Slack refuses blocks that come to about 13,000 characters once serialised. */
export const MAX_MESSAGE_SIZE = 10_000;
export const MAX_SECTION = 3000;
export const MAX_INPUT = 3000;
const MAX_URL = 1000;

/** At most `most` UTF-16 units, ending in "…" when cut, and never cut inside a character. */
export function clip(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, Math.max(0, most - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Makes anyone's text safe inside mrkdwn: no ping and no disguised link. `most` counts the escapes. */
export function escapeText(text: string, most = Number.POSITIVE_INFINITY): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return escaped.length <= most ? escaped : clip(escaped, most).replace(/&[a-z]*…$/, "…");
}

/** The address, if it is one that a card may link to. */
export function webAddress(url: string | null | undefined): string | undefined {
  if (!url || !URL.canParse(url)) return undefined;
  const { protocol, href } = new URL(url);
  if (!["http:", "https:"].includes(protocol) || href.length > MAX_URL) return undefined;
  return href.replace(/[|<>]/g, encodeURIComponent);
}

/** An mrkdwn link, or just the label when there is no web address. Escapes both. */
export function link(label: string, url?: string | null, most = 150): string {
  const address = webAddress(url);
  const words = escapeText(oneLine(label), most);
  return address ? `<${escapeText(address)}|${words}>` : words;
}

/** An mrkdwn time that each reader sees in their own zone. */
export function when(at: Date, format = "{date_short_pretty} at {time}"): string {
  const fallback = `${at.toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return `<!date^${Math.floor(at.getTime() / 1000)}^${format}|${fallback}>`;
}

/** Literal text: needs no escaping. */
export function plain(text: string, most = MAX_SECTION): types.PlainTextElement {
  return { type: "plain_text", text: clip(text, most) || " ", emoji: false };
}

/** Our own markup. Pass anyone else's words through `escapeText` or `link` first. */
export function mrkdwn(markup: string, most = MAX_SECTION): types.MrkdwnElement {
  // A cut must not leave half a link or half an escape.
  const text = markup.length <= most ? markup : clip(markup, most).replace(/(<[^<>]*|&[a-z]*)…$/, "…");
  return { type: "mrkdwn", text: text || " ", verbatim: true };
}

export function header(text: string): Block {
  return { type: "header", text: plain(text, 150) };
}

export function section(markup: string, accessory?: types.SectionBlockAccessory): Block {
  return { type: "section", text: mrkdwn(markup), ...(accessory && { accessory }) };
}

/** A line of small print, in mrkdwn. */
export function context(markup: string): Block {
  return { type: "context", elements: [mrkdwn(markup)] };
}

export const divider: Block = { type: "divider" };

export interface ButtonOptions {
  style?: "primary" | "danger";
  /** Asked before the click counts. All literal text. */
  confirm?: { title: string; text: string; yes: string };
}

export function button(label: string, actionId: string, value?: string, options: ButtonOptions = {}): Button {
  const { style, confirm } = options;
  return {
    type: "button",
    text: plain(label, 75),
    action_id: actionId,
    ...(value && { value }),
    ...(style && { style }),
    ...(confirm && {
      confirm: {
        title: plain(confirm.title, 100),
        text: plain(confirm.text, 300),
        confirm: plain(confirm.yes, 30),
        deny: plain("Cancel"),
      },
    }),
  };
}

/** A row of the elements that are there, or no block when none is. */
export function actions(...elements: (types.ActionsBlockElement | false | undefined)[]): Block[] {
  const present = elements.filter((element) => !!element).slice(0, 25);
  return present.length > 0 ? [{ type: "actions", elements: present }] : [];
}

/** A stretch of literal text in one style. */
export interface Run {
  text: string;
  style?: { bold?: boolean; italic?: boolean; strike?: boolean; code?: boolean };
}

/** Shows anyone's text exactly as written. It is not cut, so mind `MAX_MESSAGE_SIZE`. */
export function richText(
  content: string | Run[],
  look: "section" | "quote" | "preformatted" = "section",
): Block {
  const runs = (typeof content === "string" ? [{ text: content }] : content).filter((run) => run.text);
  const elements = (runs.length > 0 ? runs : [{ text: " " }]).map((run) => ({ type: "text", ...run }));
  return { type: "rich_text", elements: [{ type: `rich_text_${look}`, elements } as types.RichTextSection] };
}

export function sizeOf(blocks: Block[]): number {
  return JSON.stringify(blocks).length;
}

export function modal(
  title: string,
  blocks: Block[],
  form?: { callbackId: string; submit: string; metadata?: string },
): Modal {
  return {
    type: "modal",
    title: plain(title, 24),
    close: plain(form ? "Cancel" : "Close"),
    blocks: blocks.slice(0, 100),
    ...(form && {
      callback_id: form.callbackId,
      submit: plain(form.submit, 24),
      private_metadata: form.metadata ?? "",
    }),
  };
}

export interface FieldOptions {
  value?: string;
  hint?: string;
  placeholder?: string;
  optional?: boolean;
  multiline?: boolean;
  most?: number;
}

/** A text field whose block and action are both called `name`. */
export function field(name: string, label: string, options: FieldOptions = {}): Block {
  const { value, hint, placeholder, optional = false, multiline = false, most = MAX_INPUT } = options;
  return {
    type: "input",
    block_id: name,
    label: plain(label, 2000),
    optional,
    ...(hint && { hint: plain(hint, 2000) }),
    element: {
      type: "plain_text_input",
      action_id: name,
      multiline,
      max_length: most,
      ...(value && { initial_value: clip(value, most) }),
      ...(placeholder && { placeholder: plain(placeholder, 150) }),
    },
  };
}

/** A message of one line of our own mrkdwn. */
export function notice(markup: string): Message {
  return { text: mrkdwn(markup).text, blocks: [section(markup)] };
}
