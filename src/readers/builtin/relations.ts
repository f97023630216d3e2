import type { DocStatement } from "./statements.js";
import { rolesAgree } from "./subject.js";
import type { Topic } from "./topic.js";

// How two statements stand to each other, by their words alone.

/** The least weight at which one statement has what the other has in its own words, or around them. */
const AS_OWN = 0.6;
const AS_CONTEXT = 0.4;

/** The same rule for another case: the words differ only in what names the case. */
export function areVariants(a: DocStatement, b: DocStatement): boolean {
  const naming = [...a.labels, ...b.labels].flatMap(({ options }) => options.flat());
  const caseOf = ({ labels }: DocStatement): string =>
    labels.map(({ options, band }) => band?.text ?? options).join();
  const saysNoMore = (one: DocStatement, other: DocStatement): boolean =>
    one.gist.every(
      (concept) =>
        naming.includes(concept) ||
        (other.weights.get(concept) ?? 0) >= (one.own.includes(concept) ? AS_OWN : AS_CONTEXT),
    );
  if (a.sentence === b.sentence && !areSiblings(a, b)) return false;
  return caseOf(a) !== caseOf(b) && rolesAgree(a.role, b.role) && (saysNoMore(a, b) || saysNoMore(b, a));
}

/** One rule and its exception in a single sentence: "in 2 days, or in 5 if it is heavy". */
export function areBranches(a: DocStatement, b: DocStatement): boolean {
  const isElliptic = a.isElliptic || b.isElliptic;
  return (
    a !== b && a.sentence === b.sentence && a.words !== b.words && isElliptic && rolesAgree(a.role, b.role)
  );
}

/** Rows of one table, or items of one list. */
export function areSiblings(a: DocStatement, b: DocStatement): boolean {
  return a.labels.some(({ family }) => b.labels.some((label) => label.family === family));
}

/** The same rule in two docs: both say all that the topic does, and one adds nothing to the other. */
export function areRestatements(a: DocStatement, b: DocStatement, topic: Topic): boolean {
  const holds = ({ own }: DocStatement, concepts: string[]): boolean =>
    concepts.every((concept) => own.includes(concept));
  return (
    a.passage.doc !== b.passage.doc &&
    rolesAgree(a.role, b.role) &&
    (topic.own.length >= 2 || (a.own.length >= 3 && a.own.join() === b.own.join())) &&
    holds(a, topic.own) &&
    holds(b, topic.own) &&
    (holds(a, b.own) || holds(b, a.own))
  );
}
