import type { Fix } from "../../src/engine/result.js";
import type { Run } from "../text.js";

const MOST_UNCHANGED = 300;
/** The dashes under a table's header, which Slack would show as they are. */
const HEADER_RULE = /^(?=.*\|)[ \t|:]*-[ \t|:-]*\r?\n/gm;

/** Both texts, with what goes struck out and what comes in bold. Only unchanged words are ever cut. */
export function beforeAndAfter(before: string, after: string): [Run[], Run[]] {
  const [old = [], fresh = []] = [before, after].map((text) => text.match(/[\p{L}\p{N}]+|./gsu) ?? []);
  let head = 0;
  while (head < old.length && old[head] === fresh[head]) head++;
  let tail = 0;
  while (head + tail < Math.min(old.length, fresh.length) && old.at(-1 - tail) === fresh.at(-1 - tail))
    tail++;

  const [opening, ending] = [[...old.slice(0, head).join("")], [...old.slice(old.length - tail).join("")]];
  const runs = (words: string[], style: Run["style"]): Run[] => [
    { text: (opening.length > MOST_UNCHANGED ? "…" : "") + opening.slice(-MOST_UNCHANGED).join("") },
    { text: words.slice(head, words.length - tail).join(""), style },
    { text: ending.slice(0, MOST_UNCHANGED).join("") + (ending.length > MOST_UNCHANGED ? "…" : "") },
  ];
  return [runs(old, { strike: true }), runs(fresh, { bold: true })];
}

/** The whole paragraph as it reads and as it will, so that the two differ only by the fix. */
export function paragraphs({ before, after }: Fix, [above, below] = ["", ""]): [Run[], Run[]] {
  const opening = above.replace(HEADER_RULE, "");
  return beforeAndAfter(opening + before + below, opening + after + below);
}
