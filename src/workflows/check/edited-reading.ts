import type { Answer } from "../../engine/answer.js";
import type { Claim, Part, Reading, Span } from "../../engine/reading.js";
import { overlaps, unique } from "../../engine/words.js";

export interface Edit extends Span {
  text: string;
}

export function applyEdits(text: string, edits: Edit[]): string {
  const lastFirst = [...edits].sort((a, b) => b.start - a.start);
  return lastFirst.reduce(
    (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
    text,
  );
}

/** An edit whose meaning we know without reading it: a claim's right value, or else a sentence that claims nothing. */
export interface KnownEdit extends Edit {
  swap?: { claim: Claim; answer: Answer };
}

/** The reading of the edited reply, worked out from the draft's, so that it costs no model call. */
export function readingAfter(reading: Reading, draft: string, edits: KnownEdit[]): Reading {
  const reply = applyEdits(draft, edits);
  const growth = (before: (edit: Edit) => boolean): number =>
    edits.filter(before).reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  const moved = (span: Span): Span & { text: string } => {
    const touched = [span, ...edits.filter((edit) => overlaps(edit, span))];
    const [from, to] = [
      Math.min(...touched.map(({ start }) => start)),
      Math.max(...touched.map(({ end }) => end)),
    ];
    const [start, end] = [from + growth((edit) => edit.end <= from), to + growth((edit) => edit.end <= to)];
    return { start, end, text: reply.slice(start, end) };
  };
  const isHeld = (span: Span): boolean => edits.some((edit) => !edit.swap && overlaps(edit, span));

  const parts = reading.parts.map((part): Part => {
    const kept = { ...part, ...moved(part) };
    return isHeld(part) ? { ...kept, kind: "followUp", claims: 0 } : kept;
  });
  const claims = reading.claims
    .filter((claim) => !isHeld(reading.parts[claim.part] ?? claim.span))
    .map((claim): Claim => {
      const { text, ...span } = moved(claim.span);
      const answer = edits.find(({ swap }) => swap?.claim === claim)?.swap?.answer;
      return { ...claim, span, text, answer: answer ? { ...answer, text } : claim.answer };
    });
  const warnings = reading.warnings?.filter(({ part }) => !isHeld(reading.parts[part] as Part));
  const isLeft = (words: string): boolean =>
    !draft.includes(words) ||
    reading.parts.some((part) => !isHeld(part) && part.text.includes(words)) ||
    !edits.some((edit) => !edit.swap);
  return {
    ...reading,
    parts,
    claims,
    warnings,
    strays: reading.strays.filter(isLeft),
    droppedClaims: reading.droppedClaims.filter(isLeft),
  };
}

/** The `fresh` reading of some sentences, with the `carried` reading of the rest. */
export function mergeReadings(carried: Reading, fresh: Reading): Reading {
  const kept = carried.parts.filter((part) => !fresh.parts.some((one) => overlaps(one, part)));
  const parts = [...kept, ...fresh.parts].sort((a, b) => a.start - b.start);
  const renumbered = <T extends { part: number }>(items: T[], from: Reading): T[] =>
    items
      .map((item) => ({ ...item, part: parts.indexOf(from.parts[item.part] as Part) }))
      .filter(({ part }) => part >= 0);
  return {
    parts,
    claims: [carried, fresh].flatMap((from) => renumbered(from.claims, from)).sort((a, b) => a.part - b.part),
    warnings: [carried, fresh].flatMap((from) => renumbered(from.warnings ?? [], from)),
    unanswered: carried.unanswered,
    strays: [...carried.strays, ...fresh.strays],
    droppedClaims: [...carried.droppedClaims, ...fresh.droppedClaims],
    unreadSources: unique([...carried.unreadSources, ...fresh.unreadSources]),
  };
}
