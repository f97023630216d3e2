import type { Doc, Passage } from "../../docs/doc.js";
import { judge } from "../../engine/judge.js";
import type { Facts } from "../../engine/reading.js";
import { overlaps } from "../../engine/words.js";
import { readBuiltIn } from "../../readers/builtin/read.js";
import type { Case } from "../check-case.js";
import { type Change, scopeBeyond, wordsOf } from "./said.js";
import { sentencesAfter } from "./validate.js";

/**
 * Whether the built-in reader judges as it did before, once an exception is named: the held sentence,
 * the general rule and the exception, each in the case at hand, in no case, and outside the exception.
 */
export function readsRightly(change: Change, held: string, found: Passage[], about: Case): boolean {
  const { wrong, right } = change;
  const before = found.filter(({ doc, sentences }) =>
    [wrong, right].some((said) => said.path === doc.path && sentences.some((one) => overlaps(one, said))),
  );
  const home = before.find(({ doc }) => doc.path === change.path);
  if (!home) return false;
  const after = before.map((passage) => (passage === home ? withNote(home, change, home.doc) : passage));

  const outside = Object.fromEntries(
    scopeBeyond(right, wrong).map(({ fact, needs }) => [fact, `not ${needs}`]),
  );
  const general = wordsOf(wrong);
  const misapplied = general.replace(wrong.answer, () => right.answer);
  const trials: [reply: string, facts: Facts, customer?: string][] = [
    [held, about.facts, about.customer],
    [wordsOf(right), {}],
    ...[general, misapplied].flatMap((reply): [string, Facts][] => [
      [reply, {}],
      [reply, outside],
    ]),
  ];
  const context = { docs: new Map(before.map(({ doc }) => [doc.path, doc.meta])), at: about.at };
  return trials.every(([reply, facts, customer = ""]) => {
    const [was, now] = [before, after].map(
      (passages) => judge(readBuiltIn({ reply, customer, facts, passages }), context).reason,
    );
    return was === now;
  });
}

function withNote(passage: Passage, change: Change, doc: Doc): Passage {
  const added = sentencesAfter(change, doc).slice(-1);
  return { ...passage, sentences: [...passage.sentences, ...added] };
}
