import type { Speech } from "../../language/speech.js";
import { fold } from "../../language/words.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { impliedLabels } from "./implied-labels.js";
import type { DocStatement } from "./statements.js";
import { conceptsOf } from "./subject.js";
import { type Topic, WEIGHT } from "./topic.js";

/** The share of a clause that may be paraphrase, which neither the doc nor the customer said. */
const MOST_UNSAID = 0.67;

/** True when a clause goes on to promise, stretch or narrow something that the doc does not. */
export function hasLooseEnds(
  { words, own, given }: Topic,
  stated: DocStatement,
  docStatements: DocStatements,
  speech: Speech,
): boolean {
  const names = impliedLabels(words, docStatements.glossary, speech).filter(({ stated }) => !stated);
  const weighty = [
    ...conceptsOf(["policy", "gift"], words, speech),
    ...names.flatMap(({ options }) => options.flat()),
  ];
  const unsaid = own.filter((concept) => !stated.weights.has(concept));
  // Paraphrase is spread through a clause, and an added promise trails at its end.
  const fresh = unsaid.filter((concept) => !given.includes(concept));
  const stretches = speech.find("sweeping", words).some(({ start, end }) => {
    const word = words.slice(start, end);
    return (
      !fold(stated.sentence.text).includes(fold(word)) &&
      !speech.concepts(word).some((concept) => stated.weights.has(concept))
    );
  });
  return (
    stretches ||
    fresh.length > Math.max(1, own.length * MOST_UNSAID) ||
    (own.length > 1 && own.slice(-2).every((concept) => fresh.includes(concept))) ||
    unsaid.some((concept) => weighty.includes(concept) || /\d/.test(concept))
  );
}

/** True when the sentence or the case brings up something that this rule's terms do not cover. */
export function hasOtherGrounds(
  { weights }: Topic,
  stated: DocStatement,
  { facts, speech }: CustomerCase,
): boolean {
  const isNew = ([concept, weight]: [string, number]): boolean =>
    !stated.weights.has(concept) && (weight >= WEIGHT.sentence || speech.narrowing.has(concept));
  return facts.length > 1 || [...weights].some(isNew);
}

/** "A late key" against "a lost key": each side qualifies one thing with a word that the other lacks. */
export function namesAnotherKind(topic: Topic, stated: DocStatement, speech: Speech): boolean {
  const theirs = qualifiers(stated.words, speech);
  return [...qualifiers(topic.words, speech)].some(([noun, word]) => {
    const other = theirs.get(noun);
    return other !== undefined && !stated.weights.has(word) && !topic.weights.has(other);
  });
}

/** By noun, in phrases of an article and two words. */
function qualifiers(text: string, speech: Speech): Map<string, string> {
  const pairs = speech
    .cut("determiner", text)
    .slice(1)
    .flatMap((phrase): [string, string][] => {
      const [, first = "", second = ""] = /^ ?(\p{L}+) (\p{L}+)/u.exec(phrase) ?? [];
      const [[a], [b]] = [speech.concepts(first), speech.concepts(second)];
      if (!a || !b) return [];
      return [speech.grammar.nounComesLast ? [b, a] : [a, b]];
    });
  return new Map(pairs);
}
