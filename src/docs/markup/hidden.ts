import { bodyStart } from "../front-matter.js";
import { fencedBlocks, spanFinder } from "../markup/code.js";

/** Stands in for hidden text. It is white space, yet does not count as indentation. */
const BLANK = "\v";

/** A pattern for what follows a tag's name. It never passes a "<", which keeps searching for tags linear. */
export const ATTRIBUTES = '(?:"[^"<]*"|[^<>"]){0,2000}';

const OPENERS = new RegExp(
  [
    "`[^`\\n]{1,500}`",
    "\\\\[<{\\\\]",
    "<!--",
    "\\{/\\*",
    "\\{%-? ?comment ?-?%\\}",
    "\\{\\{[<%] ?comment ?[>%]\\}\\}",
    "\\{# [^#]{1,2000} #\\}",
    // CriticMarkup's changes count as accepted, as Word's do.
    "\\{--[^{}]{1,2000}--\\}|\\{>>[^{}]{1,2000}<<\\}|\\{~~[^{}~]{1,2000}~>",
    "\\{\\+\\+(?=[^{}]{1,2000}\\+\\+\\})|(?:\\+\\+|~~)\\}(?<=\\{(?:\\+\\+|~~)[^{}]{1,2000}\\})",
    `<([a-zA-Z][\\w.-]{0,40})(?=[\\s/>])(${ATTRIBUTES})>`,
    "^(?:import (?:.{0,300} from )?[\"'][^\\s]{1,200}[\"'];?|export (?:const|default|function) .*|\\[[^\\]\\n]{0,80}\\]: ?(?:#|<>) .*)$",
    "^import \\{[^{}]{0,500}\\} from .*",
  ].join("|"),
  "gm",
);
const NEVER_SHOWN = /^(?:script|style|template|head|svg)$/;
const VOID_TAG = /^(?:img|br|hr|input|meta|link|source)$/i;

/** Whether a style keeps its element's text from the eye. */
export function hidesText(style: string): boolean {
  return /display['"]?\s?:\s*['"]?none|visibility['"]?\s?:\s*['"]?hidden|(?:font-?size|opacity)['"]?\s?:\s*['"]?0(?![.\d]*[1-9])/i.test(
    style,
  );
}

/** The text at its own length, with front matter, comments, scripts, and hidden or struck-out elements blanked. */
export function blankHidden(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  const blank = (start: number, end: number): void => {
    pieces.push(
      text.slice(done, start),
      text.slice(start, end).replace(/[^\r\n]+/g, (run) => BLANK.repeat(run.length)),
    );
    done = end;
  };
  blank(0, bodyStart(text) || Number(text.startsWith("\uFEFF")));
  const fenceAt = spanFinder(fencedBlocks(text));
  const openers = new RegExp(OPENERS);
  openers.lastIndex = done;
  for (let found = openers.exec(text); found; found = openers.exec(text)) {
    // Code is shown as it is written.
    if (fenceAt(found.index) && !/^<!-- \/?included -->/.test(text.slice(found.index, found.index + 20)))
      continue;
    const end = hiddenUntil(text, found);
    if (end !== undefined) {
      // A drawing's own tag may say that it is a tick.
      blank(found[1] === "svg" && /class|label/.test(found[0]) ? openers.lastIndex : found.index, end);
      openers.lastIndex = end;
    }
  }
  return pieces.join("") + text.slice(done);
}

/** What is never closed hides the rest, as it does in a browser. */
function hiddenUntil(text: string, found: RegExpExecArray): number | undefined {
  const [opener, tag, attributes = ""] = found;
  const after = found.index + opener.length;
  const past = (closer: RegExp): number => {
    closer.lastIndex = after;
    return closer.test(text) ? closer.lastIndex : text.length;
  };
  if (/^[`\\]/.test(opener)) return undefined;
  if (opener === "<!--") return past(/-->/g);
  if (opener === "{/*") return past(/\*\/\s?\}/g);
  if (opener.startsWith("{%")) return past(/\{%-? ?endcomment ?-?%\}/g);
  if (opener.startsWith("{{")) return past(/\{\{[<%] ?\/ ?comment ?[>%]\}\}/g);
  if (opener.startsWith("export") && /[{[(]$/.test(opener)) return past(/^[}\])].*|\n\r?\n/gm);
  if (!tag) return after;
  const hidden =
    hidesText(attributes) || /\shidden(?![\w-])/i.test(attributes.replace(/"[^"]*"|'[^']*'/g, ""));
  // By itself, "<del>" may name a key.
  const isClosedNearby = (): boolean => text.slice(after, after + 5000).includes("</del>");
  const struck =
    (tag === "del" && isClosedNearby()) || /(?:style|class(?:Name)?)=[^=]*line-through/.test(attributes);
  if (!hidden && !struck && !NEVER_SHOWN.test(tag.toLowerCase())) return undefined;
  if (VOID_TAG.test(tag) || attributes.endsWith("/")) return after;
  const tags = new RegExp(`<(/?)${tag.replaceAll(".", "\\.")}(?:\\s[^<>]{0,2000})?>`, "gi");
  tags.lastIndex = after;
  for (let depth = 1, next = tags.exec(text); next; next = tags.exec(text)) {
    depth += next[1] ? -1 : 1;
    if (depth === 0) return tags.lastIndex;
  }
  return text.length;
}
