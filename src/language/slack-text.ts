import { withEmoji } from "./emoji.js";
import { EMPHASIS } from "./emphasis.js";
import { asTyped } from "./plain-draft.js";
import { linkText } from "./plain-draft-html.js";

const CODE = /```\n?([\s\S]+?)\n?```|`([^`\n]+)`/g;
const SLACK_LINK = /<((?:https?:\/\/|mailto:|tel:)[^\s<>|]+)(?:\|([^<>]*))?>/g;
const SLACK_MENTION = /<([@#])([A-Z][A-Z\d_]+)(?:\|([^<>]*))?>|<!(here|channel|everyone)(?:\|[^<>]*)?>/g;
const SLACK_LABELLED = /<!(?:subteam|date)\^[^<>|]*\|([^<>]*)>/g;
const MARKDOWN_LINK = /(?<!!)\[([^[\]\n]+)\]\(((?:https?:\/\/|mailto:|tel:)[^\s()]+)\)/g;
const KEYPAD_CODE = /^\*[\d#][\d#*]*\*$/;

/**
 * Slack's markup as its reader would see it. Links keep their targets, since this text may be sent.
 * Apply it once, and only to what Slack encoded: `&amp;lt;` decodes one step each time.
 *
 *     slackToText("*Yes*, see <https://example.com|our terms>") // "Yes, see our terms (https://example.com)"
 */
export function slackToText(markup: string): string {
  // Code is set aside behind a control character, which `asTyped` has removed.
  const code: string[] = [];
  const marked = asTyped(markup)
    .replace(CODE, (_, block?: string, inline?: string) => `\x01${code.push(block ?? inline ?? "") - 1}\x01`)
    .replace(SLACK_MENTION, (_, sign = "@", id, name, everyone) => `${sign}${name || id || everyone}`)
    .replace(SLACK_LABELLED, "$1");
  const pieces = withEmoji(withoutEmphasis(marked))
    .split("\x01")
    .map((piece, place) => (place % 2 ? (code[Number(piece)] ?? "") : piece));
  const linked = pieces
    .join("")
    .replace(SLACK_LINK, (_, target: string, label = "") => linkText(label, target));
  return unescapeSlack(linked.replace(MARKDOWN_LINK, (_, label, target) => linkText(label, target)));
}

/** Slack escapes these three and no others. */
export function unescapeSlack(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

function withoutEmphasis(text: string): string {
  return text.replace(EMPHASIS, (whole, _mark, inner: string) =>
    KEYPAD_CODE.test(whole) ? whole : withoutEmphasis(inner),
  );
}
