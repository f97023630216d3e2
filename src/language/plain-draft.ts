import { htmlToText, isHtml } from "./plain-draft-html.js";

/** Characters that show nothing. Joiners stay inside emoji and in scripts that need them. */
const INVISIBLE =
  /[^\P{Cc}\n\t]|[\u00ad\u180e\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]|(?<=^|[\p{Script=Latin}\p{N}\p{P}\p{Sc}\s])[\u200c-\u200f]+|(?<!\u{1f3f4}[\u{e0020}-\u{e007e}]{0,6})[\u{e0000}-\u{e007f}]/gu;

/**
 * The text as it was typed, with one form for each space, quote and line break, and nothing invisible.
 * It reads no markup, so applying it again changes nothing.
 */
export function asTyped(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/\p{Cs}/gu, "\ufffd")
    .replace(INVISIBLE, "")
    .replace(/[\u00a0\u2000-\u200a\u202f\u205f]/g, " ")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .normalize("NFC")
    .trim();
}

/** A program's text. Help desks hand over HTML, which becomes its words; any other text stays as it is. */
export function plainDraft(text: string): string {
  const typed = asTyped(text);
  return isHtml(typed) ? asTyped(htmlToText(typed)) : typed;
}
