import { diffWordsWithSpace } from "diff";
import type { Filled } from "./fill.js";

const MAX_EDITS = 2000;

/**
 * A file's text with the changes that make its filled text `edited`, and its tags kept.
 * Undefined when a change touches what was filled in, which belongs to another file.
 */
export function unfill(own: string, { text, fills }: Filled, edited: string): string | undefined {
  if (fills.length === 0) return edited;
  const changes = diffWordsWithSpace(text, edited, { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  let growth = 0;
  const places = fills.map((fill) => {
    const start = fill.start + growth;
    growth += fill.text.length - (fill.end - fill.start);
    return { start, end: start + fill.text.length, growth };
  });
  const inOwn = (offset: number): number =>
    offset - (places.findLast(({ end }) => end <= offset)?.growth ?? 0);
  let [written, at, done] = ["", 0, 0];
  for (const { value, added, removed } of changes) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      if (places.some((place) => place.start < end && at < place.end)) return undefined;
      written += own.slice(done, inOwn(at)) + (added ? value : "");
      done = inOwn(end);
    }
    at = end;
  }
  return written + own.slice(done);
}
