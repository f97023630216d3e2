import { diffWordsWithSpace } from "diff";
import type { Edit, Span } from "../../extension/protocol.js";
import { asTyped } from "../../language/plain-draft.js";

/** Past this, comparing two texts takes too long. */
const LIMIT = { maxEditLength: 2000 };

/**
 * A result's text has one form for each space and quote, and nothing invisible. This finds where a span of
 * it lies in the text that was sent. Undefined when the two differ in other ways.
 */
export function placeIn(sent: string, checked: string): (<T extends Span>(span: T) => T) | undefined {
  // For each unit of `checked`, the part of `sent` that it stands for.
  const sources: Span[] = [];
  for (const { segment, index } of new Intl.Segmenter().segment(sent)) {
    const forms = [asTyped(`.${segment}.`).slice(1, -1), segment];
    const found = forms.find((form) => form && checked.startsWith(form, sources.length)) ?? "";
    sources.push(...Array(found.length).fill({ start: index, end: index + segment.length }));
  }
  if (sources.length < checked.length) return undefined;
  return (span) => {
    const end = sources[span.end - 1]?.end ?? sources[0]?.start ?? 0;
    return { ...span, start: span.start === span.end ? end : (sources[span.start]?.start ?? end), end };
  };
}

/** The fewest whole words to replace, so that the rest keeps its formatting. */
export function editsBetween(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const { value, added, removed } of diffWordsWithSpace(before, after, LIMIT) ?? []) {
    const start = at;
    if (!added) at += value.length;
    if (!added && !removed) continue;
    const text = added ? value : "";
    const last = edits.at(-1);
    // Changes with only a space or a decimal mark between them are one change.
    const between = last && before.slice(last.end, start);
    if (last && /^[ .,]?$/.test(between ?? ""))
      Object.assign(last, { end: at, text: last.text + between + text });
    else edits.push({ start, end: at, text });
  }
  return edits;
}
