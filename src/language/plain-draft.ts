import { decodeHTMLStrict } from "entities";
import { htmlToText, isHtml, linkText } from "./plain-draft-html.js";

const CODE = /```\n?([\s\S]+?)\n?```|`([^`\n]+)`/g;
const SLACK_LINK = /<((?:https?:\/\/|mailto:|tel:)[^\s<>|]+)(?:\|([^<>]*))?>/g;
const SLACK_MENTION = /<([@#])([A-Z][A-Z\d_]+)(?:\|([^<>]*))?>|<!(here|channel|everyone)(?:\|[^<>]*)?>/g;
const SLACK_LABELLED = /<!(?:subteam|date)\^[^<>|]*\|([^<>]*)>/g;
const MARKDOWN_LINK = /(?<!!)\[([^[\]\n]+)\]\(((?:https?:\/\/|mailto:|tel:)[^\s()]+)\)/g;
/** Struck-out words keep their tildes: without them they would read as meant. */
const EMPHASIS = /(?<=^|[\s("'>])(\*{1,3}|_)(?![\s*]|(?<=_)_)([^\n]{0,400}?[^\s*])\1(?=$|[\s.,;:!?)"'])/g;

/** Characters that show nothing. Joiners stay inside emoji and in scripts that need them. */
const INVISIBLE =
  /[^\P{Cc}\n\t]|[\u00ad\u180e\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]|(?<=^|[\p{Script=Latin}\p{N}\p{P}\p{Sc}\s])[\u200c-\u200f]+|(?<!\u{1f3f4}[\u{e0020}-\u{e007e}]{0,6})[\u{e0000}-\u{e007f}]/gu;

/**
 * A pasted draft as its reader would see it. This is also the text that gets sent, so links keep their
 * targets and plain text comes back as it is. Apply it once: `&amp;lt;` decodes one step each time.
 *
 *     plainDraft("*Yes*, see <https://example.com|our terms>") // "Yes, see our terms (https://example.com)"
 */
export function plainDraft(text: string): string {
  // Code is set aside behind a control character, which cleaned text cannot hold.
  const code: string[] = [];
  const marked = plainCharacters(text)
    .replace(CODE, (_, block?: string, inline?: string) => `\x01${code.push(block ?? inline ?? "") - 1}\x01`)
    .replace(SLACK_LINK, (_, target: string, label = "") => linkText(label, target))
    .replace(SLACK_MENTION, (_, sign = "@", id, name, everyone) => `${sign}${name || id || everyone}`)
    .replace(SLACK_LABELLED, "$1")
    .replace(MARKDOWN_LINK, (_, label: string, target: string) => linkText(label, target));
  const pieces = withoutEmphasis(isHtml(marked) ? htmlToText(marked) : decodeHTMLStrict(marked)).split(
    "\x01",
  );
  const whole = pieces.map((piece, place) =>
    place % 2 && /^\d+$/.test(piece) ? decodeHTMLStrict(code[Number(piece)] ?? piece) : piece,
  );
  return plainCharacters(whole.join("")).trim();
}

function withoutEmphasis(text: string): string {
  return text.replace(EMPHASIS, (_, _mark, inner: string) => withoutEmphasis(inner));
}

function plainCharacters(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(INVISIBLE, "")
    .replace(/\p{Cs}/gu, "\ufffd")
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f]/g, " ")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .normalize("NFC");
}
