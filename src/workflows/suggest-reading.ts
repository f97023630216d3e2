import type { Answer } from "../engine/answer.js";
import type { Claim, Part, Reading, Span } from "../engine/reading.js";
import { overlaps } from "../engine/words.js";
import { applyEdits, type Edit } from "./suggest-swap.js";

/** An edit whose meaning we know without reading it: a claim's right value, or else a holding line. */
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
  return { ...reading, parts, claims };
}
