import type { Element, Nodes } from "hast";
import { fromHtml } from "hast-util-from-html";

const PARAGRAPHS = "p|h[1-6]|ul|ol|table|blockquote|pre|hr";
const LINES = "div|li|tr|section|article|header|footer|center";
const UNSEEN = "head|style|script|title|meta|link";
const INLINE = "a|b|i|u|s|em|strong|span|font|code|small|mark|sub|sup|del|ins|strike|img|br|o:p";
const TAGS = `${PARAGRAPHS}|${LINES}|${UNSEEN}|${INLINE}|html|body|thead|tbody|tfoot|td|th|col|colgroup`;

const OPENS_AS_HTML = new RegExp(
  `^<(?:!doctype|html|head|body|meta|style|${PARAGRAPHS}|${LINES}|${INLINE})[\\s>]`,
  "i",
);
const SURE_SIGN = new RegExp(`</(?:${TAGS})>|<br ?/?>|^<p>`, "i");
const LAYOUT = new RegExp(`<(?:${PARAGRAPHS}|${LINES}|br)[\\s/>]`, "i");
const NOT_A_TAG = new RegExp(
  `<(?!/?(?:${TAGS})(?:/?>|\\s[^<>]*>)|!--[^<]*(?:<(?!!--)[^<]*)*?-->|!doctype)`,
  "gi",
);
const PARAGRAPH = new RegExp(`^(?:${PARAGRAPHS})$`);
const LINE = new RegExp(`^(?:${LINES})$`);
const HIDDEN = new RegExp(`^(?:${UNSEEN})$`);

/** Marks the edge of a line, so that the edges of nested blocks make one break between them. */
const EDGE = "\r";

/** Nested deeper than this, tags could overflow the parser's stack, so only the words are kept. */
const MOST_TAGS = 500;

/** HTML opens with a tag. One among plain words is something that the writer is showing. */
export function isHtml(text: string): boolean {
  return OPENS_AS_HTML.test(text) && SURE_SIGN.test(text);
}

/** Angle brackets around anything but a known tag, such as an address, stay as text. */
export function htmlToText(html: string): string {
  // With no tags for layout, the text's own line breaks are the layout.
  const source = LAYOUT.test(html) ? html : html.replaceAll("\n", "<br>");
  const escaped = source.replace(NOT_A_TAG, "&lt;");
  const tooMany = (escaped.match(/<[^/]/g) ?? []).length > MOST_TAGS;
  return tidy(textOf(fromHtml(tooMany ? escaped.replace(/<[^<>]*>/g, " ") : escaped, { fragment: true })));
}

/** A link as words, with its target unless the words already are that. */
export function linkText(label: string, target: string): string {
  const address = target.replace(/^(?:mailto|tel):/i, "");
  const bare = (text: string): string => text.replace(/^https?:\/\/|\/$|[\s().-]/gi, "").toLowerCase();
  if (!label.trim()) return address;
  return bare(label) === bare(address) ? label : `${label} (${address})`;
}

function textOf(node: Nodes): string {
  if (node.type === "text") return node.value.replace(/[ \t\r\n]+/g, " ");
  if (node.type === "root") return node.children.map(textOf).join("");
  return node.type === "element" && !HIDDEN.test(node.tagName) ? elementText(node) : "";
}

function elementText({ tagName, properties, children }: Element): string {
  const texts = children.map(textOf);
  const inner = texts.join("");
  const { href } = properties;
  if (tagName === "br") return "\n";
  if (tagName === "a" && typeof href === "string" && /^(?:https?|mailto|tel):/i.test(href)) {
    return linkText(inner, href);
  }
  if (tagName === "ul" || tagName === "ol") {
    const items = texts.map(tidy).filter(Boolean);
    const lines = items.map((item, place) => `${tagName === "ol" ? `${place + 1}.` : "-"} ${item}`);
    return `${EDGE}${lines.join("\n")}\n\n`;
  }
  if (tagName === "blockquote") return `${EDGE}${tidy(inner).replace(/^/gm, "> ")}\n\n`;
  if (tagName === "tr") return `${EDGE}${texts.map(tidy).filter(Boolean).join(" | ")}${EDGE}`;
  if (["s", "del", "strike"].includes(tagName)) return `~${inner}~`;
  if (PARAGRAPH.test(tagName)) return `\n\n${inner}\n\n`;
  return LINE.test(tagName) ? `${EDGE}${inner}${EDGE}` : inner;
}

function tidy(text: string): string {
  return text
    .replace(/\s+/g, (gap) => {
      const breaks = gap.split("\n").length - 1;
      if (breaks > 1 || /\r *\n/.test(gap)) return "\n\n";
      return breaks > 0 || gap.includes(EDGE) ? "\n" : " ";
    })
    .trim();
}
