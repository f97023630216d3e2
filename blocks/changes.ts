import { diffArrays } from "diff";
import type { Run } from "./text.js";

/** Past this many changed words the texts have little in common, and comparing them is slow. */
const MOST_EDITS = 400;

/** An amount is one word with its signs and decimals, so that "$4.99" is never half struck out. */
const WORD = /\p{Sc}?\d+(?:[.,]\d+)*[\p{Sc}%]?|[\p{L}\p{M}]+|\s+|./gsu;

/** `after`, with what it drops from `before` struck out and what it adds in bold. */
export function changeRuns(before: string, after: string): Run[] {
  const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
  const edits = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_EDITS });
  const changes = edits?.map((edit) => ({ ...edit, value: edit.value.join("") })) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const runs: Run[] = [];
  let dropped = "";
  let added = "";
  const flush = (): void => {
    if (dropped) runs.push({ text: dropped, style: { strike: true } });
    if (/\S$/.test(dropped) && /^\S/.test(added)) runs.push({ text: " " });
    if (added) runs.push({ text: added, style: { bold: true } });
    dropped = added = "";
  };
  for (const [index, change] of changes.entries()) {
    const next = changes[index + 1];
    // A space or a short word that two changes share would chop one rewrite into confetti.
    const isGlue = (dropped || added) && next && change.value.trim().length <= 3;
    if (change.removed) dropped += change.value;
    else if (change.added) added += change.value;
    else if (isGlue) {
      dropped += change.value;
      added += change.value;
    } else {
      flush();
      runs.push({ text: change.value });
    }
  }
  flush();
  return runs;
}
