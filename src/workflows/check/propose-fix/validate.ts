import type { Doc, DocSentence } from "../../../docs/doc.js";
import { outline } from "../../../docs/split/outline.js";
import { type Dialect, dialectOfDoc } from "../../../docs/templates/tags.js";
import { type DocMeta, maySee } from "../../../engine/doc-meta.js";
import type { Span } from "../../../engine/reading.js";
import type { Fix } from "../../../engine/result.js";
import { fold, overlaps } from "../../../engine/words.js";
import { addsValue } from "../suggest.js";
import { type Change, withFix } from "./statements.js";

/** How much of the doc on each side of a fix must read as it did before. */
const REACH = 3000;
const MOST_ADDED_SENTENCES = 1;

type Restricted = Pick<DocMeta, "audience">;

/** Whether someone who may see `doc` may not see `source`. */
export function isNarrower(source: Restricted, doc: Restricted): boolean {
  if (doc.audience.length === 0) return source.audience.length > 0;
  return !doc.audience.every((group) => maySee([group], source));
}

/** Why a change may not be made to `doc`, if it may not. `source` is the doc that it follows. */
export function faultIn(change: Change, doc: Doc, source: Doc): string | undefined {
  const { before, after, start, right } = change;
  if (isNarrower(source.meta, doc.meta))
    return `It would copy from “${source.meta.title}”, which fewer people may see than “${doc.meta.title}”.`;
  if (doc.hash !== change.hash || !doc.text.startsWith(before, start)) return "The doc has changed since.";
  if (!after.trim() || after === before) return "It changes nothing, or leaves nothing.";
  if (addsValue(after, [before, right.answer, right.title, ...right.scope, ...cellOf(change)]))
    return `It brings in a number or address that is neither in the sentence now nor the answer in “${right.title}”.`;

  const was = layOut(doc.text, dialectOfDoc(doc), change, before);
  const now = layOut(withFix(doc.text, change), dialectOfDoc(doc), change, after);
  if (was.around !== now.around || cellsIn(before) !== cellsIn(after))
    return "It would break the table, list or sentences around it.";
  return now.inside.length > was.inside.length + MOST_ADDED_SENTENCES
    ? "It adds more than one sentence. Make a larger change in the doc itself."
    : undefined;
}

/** The sentences that the fix's place holds once it is made, as a reader would get them. */
export function sentencesAfter(fix: Fix, doc: Doc): DocSentence[] {
  return layOut(withFix(doc.text, fix), dialectOfDoc(doc), fix, fix.after).inside;
}

/** A cell may hold a bare number, whose unit is in its column's header. */
function cellOf({ right: { value } }: Change): string[] {
  return value.kind === "quantity" ? [String(value.amount)] : [];
}

function cellsIn(text: string): number {
  return text.split(/(?<!\\)\||<t[dh]\b/i).length;
}

function layOut(
  text: string,
  dialect: Dialect,
  fix: Fix,
  words: string,
): { around: string; inside: DocSentence[] } {
  const from = fix.start > REACH ? text.lastIndexOf("\n", fix.start - REACH) + 1 : 0;
  const place: Span = { start: fix.start - from, end: fix.start - from + words.length };
  const around: string[] = [];
  const inside: DocSentence[] = [];
  for (const { headings, lead, sentences } of outline(text.slice(from, from + place.end + REACH), dialect)) {
    for (const sentence of sentences) {
      const { start, end } = sentence;
      if (overlaps(sentence, place)) inside.push({ ...sentence, start: start + from, end: end + from });
      else around.push(`${headings} ${lead.length > 0} ${fold(sentence.text)}`);
    }
  }
  return { around: around.join("\n"), inside };
}
