import type { DocSentence } from "../../../docs/doc.js";
import type { Fix, Result } from "../../../engine/result.js";
import type { DocExcerpt, Reader } from "../../../readers/reader.js";
import type { Examined } from "../examine.js";
import type { CheckContext } from "../input.js";
import { limitsOfDoc, remarksBeyond, titlesOf } from "./cases.js";
import { correction, replacing } from "./correction.js";
import { adding, keepsScope, quotedException } from "./exception.js";
import { mismatchesIn } from "./mismatch.js";
import { placings } from "./placing.js";
import { type Change, changeOf, type InDoc, isWorded, type Mismatch } from "./statements.js";
import { readsRightly } from "./trials.js";
import { slipIn } from "./validate.js";

const MOST_SENTENCES_AROUND = 20;

/** The change to a doc that would have kept a held reply from being written. It asks no model. */
export function proposeFix(examined: Examined, about: CheckContext): Pick<Result, "fix" | "fixable"> {
  const mismatches = mismatchesIn(examined, about);
  if (mismatches.length === 0) return { fix: null };
  return { fix: fixOf(firstByCode(mismatches, examined, about)?.change), fixable: true };
}

/** As `proposeFix`, once someone has asked for the fix. A model may word it, or it is left for a reviewer to. */
export async function proposeChange(examined: Examined, about: CheckContext): Promise<Change | undefined> {
  const mismatches = mismatchesIn(examined, about);
  const { mismatch = mismatches[0], change } = firstByCode(mismatches, examined, about) ?? {};
  return mismatch && wordChange(mismatch, about.reader, change);
}

export function fixOf(change: Change | undefined): Fix | null {
  if (!change || !isWorded(change)) return null;
  const { path, before, after, why, hash, start } = change;
  return { path, before, after, why, hash, start };
}

/** The model's words if they are valid, else `byCode`. Where the model sees no true fix, there is none. */
export async function wordChange(mismatch: Mismatch, reader: Reader, byCode?: Change): Promise<Change> {
  const { kind, wrong, right } = mismatch;
  // No words are better than one value in place of another.
  if (byCode && kind === "correction" && wrong.statement.value.kind === "quantity") return byCode;
  const isReplacing = kind === "correction" && right.passage.status.length > 0;
  const further = [...limitsOfDoc(right), ...(isReplacing ? remarksBeyond(right, wrong) : [])];
  const words = await reader.wordFix({ kind, doc: excerptOf(wrong), source: excerptOf(right, further) });
  if (words === null) return unworded(mismatch);
  return (words && fromModel(words, mismatch)) || byCode || unworded(mismatch);
}

export function wordedByCode(mismatch: Mismatch): Change | undefined {
  if (!mismatch.isPlain) return undefined;
  return mismatch.kind === "correction" ? correction(mismatch) : quotedException(mismatch);
}

function firstByCode(
  mismatches: Mismatch[],
  { saved }: Examined,
  { facts, at }: CheckContext,
): { mismatch: Mismatch; change: Change } | undefined {
  for (const mismatch of mismatches) {
    const change = wordedByCode(mismatch);
    const mayMisread = mismatch.kind === "exception" && saved.reader.name === "builtin";
    if (change && (!mayMisread || readsRightly(change, mismatch, facts, at))) return { mismatch, change };
  }
  return undefined;
}

function fromModel(words: string, mismatch: Mismatch): Change | undefined {
  if (mismatch.kind === "exception") return keepsScope(words, mismatch) ? adding(mismatch, words) : undefined;
  const change = replacing(mismatch, words);
  return change && !slipIn(change) ? change : undefined;
}

function unworded(mismatch: Mismatch): Change {
  const { statement } = mismatch.wrong;
  const [{ start, before }] =
    mismatch.kind === "exception"
      ? placings(mismatch.wrong, "")
      : [{ start: statement.start, before: statement.quote }];
  return changeOf(mismatch, { start, before, after: before });
}

/** `further` holds sentences from elsewhere in the doc that may bear on this one. */
function excerptOf(place: InDoc, further: DocSentence[] = []): DocExcerpt {
  const { statement, passage, passages } = place;
  const opening = passages[0]?.sentences.slice(0, 2) ?? [];
  const around = new Set([
    ...opening,
    ...passage.status,
    ...passage.notes,
    ...passage.lead,
    ...passage.sentences,
    ...further,
  ]);
  return {
    headings: titlesOf(place),
    isMacro: statement.kind === "macro",
    around: [...around]
      .slice(0, MOST_SENTENCES_AROUND)
      .sort((a, b) => a.start - b.start)
      .map(({ text }) => text),
    sentence: statement.quote,
    answer: statement.answer,
  };
}
