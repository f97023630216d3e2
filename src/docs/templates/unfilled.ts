import type { LeftOut } from "../../engine/doc-meta.js";
import { ownLineCounter } from "./included.js";
import { render } from "./render.js";
import { dialectOf, mayHoldTags } from "./tags.js";

const MAX_NAMED = 50;

/** The tags of a doc whose words are not known, each once. */
export function unfilledTags(path: string, text: string): LeftOut[] {
  if (!mayHoldTags(text)) return [];
  const lineAt = ownLineCounter(text);
  const tags = new Map<string, LeftOut>();
  for (const { start, end } of render(text, dialectOf(path, text)).gaps) {
    const tag = text.slice(start, end).replace(/\s+/g, " ");
    const what = `${tag.length > 100 ? `${tag.slice(0, 99).replace(/[\uD800-\uDBFF]$/, "")}…` : tag}, which could not be filled in`;
    if (!tags.has(tag)) tags.set(tag, { what, line: lineAt(start) });
  }
  const all = [...tags.values()];
  return all.length > MAX_NAMED
    ? [...all.slice(0, MAX_NAMED), { what: `${all.length - MAX_NAMED} more tags` }]
    : all;
}
