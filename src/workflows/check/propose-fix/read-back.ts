import type { Doc, Passage } from "../../../docs/doc.js";
import { judge } from "../../../engine/judge.js";
import type { Facts } from "../../../engine/reading.js";
import type { Reason } from "../../../engine/result.js";
import { overlaps } from "../../../engine/words.js";
import { readBuiltIn } from "../../../readers/builtin/read.js";
import type { CheckContext } from "../input.js";
import { type Change, scopeBeyond, wordsOf } from "./statements.js";
import { sentencesAfter } from "./validate.js";

interface TrialReply {
  reply: string;
  facts?: Facts;
  customer?: string;
  right: Reason;
}

/**
 * Whether, once an exception is named, the built-in reader judges the rule and its exception rightly, or
 * at least as it did before: in the case at hand, in an unknown case, and outside the exception.
 */
export function readsRightly(change: Change, held: string, found: Passage[], about: CheckContext): boolean {
  const { wrong, right } = change;
  const before = found.filter(({ doc, sentences }) =>
    [wrong, right].some(
      (statement) => statement.path === doc.path && sentences.some((one) => overlaps(one, statement)),
    ),
  );
  const home = before.find(({ doc }) => doc.path === change.path);
  if (!home) return false;
  const after = before.map((passage) => (passage === home ? withNote(home, change, home.doc) : passage));

  const outside = Object.fromEntries(
    scopeBeyond(right, wrong).map(({ fact, needs }) => [fact, `not ${needs}`]),
  );
  const general = wordsOf(wrong);
  const misapplied = general.replace(wrong.answer, () => right.answer);
  const trials: TrialReply[] = [
    { reply: held, facts: about.facts, customer: about.customer, right: "CONTRADICTS_GOVERNING" },
    { reply: wordsOf(right), right: "SUPPORTED" },
    { reply: general, right: "SCOPE_UNKNOWN" },
    { reply: general, facts: outside, right: "SUPPORTED" },
    { reply: misapplied, right: "SCOPE_UNKNOWN" },
    { reply: misapplied, facts: outside, right: "CONTRADICTS_GOVERNING" },
  ];
  const context = { docs: new Map(before.map(({ doc }) => [doc.path, doc.meta])), at: about.at };
  return trials.every(({ reply, facts = {}, customer = "", right: expected }) => {
    const on = (passages: Passage[]): Reason =>
      judge(readBuiltIn({ reply, customer, facts, passages }), context).reason;
    const now = on(after);
    return now === expected || now === on(before);
  });
}

function withNote(passage: Passage, change: Change, doc: Doc): Passage {
  const added = sentencesAfter(change, doc).slice(-1);
  return { ...passage, sentences: [...passage.sentences, ...added] };
}
