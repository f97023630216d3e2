import type { Answer } from "../../engine/answer.js";
import type { Speech } from "../../language/speech.js";
import type { Offer } from "./candidates.js";
import { type Choice, choose } from "./choose.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { isSameSort, NEAR } from "./fit.js";
import { namesAnotherKind } from "./loose-ends.js";
import { mayFollowFrom } from "./own-numbers.js";
import { assumedTerms } from "./requirements.js";
import type { DocStatement } from "./statements.js";
import { isDenied, isFree, isOf, isThreshold, unitConcepts } from "./subject.js";
import type { Topic } from "./topic.js";

/** What the docs give for a topic that brings no value of its own, among the values that `suits`. */
export function chooseValue(
  topic: Topic,
  suits: (answer: Answer) => boolean,
  known: CustomerCase,
  docStatements: DocStatements,
): Choice | undefined {
  const offers = offersFor(topic, suits, known, docStatements).filter(
    ({ stated }) => !isIdleWaiver(stated, known),
  );
  return choose(topic, offers, known, docStatements);
}

/** What the docs give in place of a value in the reply. */
export function chooseFor(
  value: Answer,
  topic: Topic,
  known: CustomerCase,
  docStatements: DocStatements,
): Choice | undefined {
  const { speech } = known;
  // "Free over $50" is not answered by a price that has no such threshold.
  const needsBand =
    isOf(value, "money") &&
    !isThreshold(value) &&
    topic.beside.some((other) => isOf(other, "money") && isThreshold(other));
  const offers = offersFor(topic, (answer) => isSameSort(value, answer), known, docStatements).filter(
    ({ stated }) => (needsBand ? hasBand(stated) : isFree(value) || !isIdleWaiver(stated, known)),
  );
  const choice = choose(topic, offers, known, docStatements, value);
  if (!choice) return undefined;
  const { best } = choice;
  // Every sum is a price of something, so that word alone shows nothing.
  const subject = topic.own.filter((concept) => !speech.concepts(speech.book.price).includes(concept));
  if (subject.length > 0 && subject.every((concept) => (best.weights.get(concept) ?? 0) < NEAR.stated))
    return undefined;
  const isNarrower = topic.own.some((concept) => speech.narrowing.has(concept) && !best.weights.has(concept));
  const countsOtherThings = unitConcepts(value, speech).some((concept) => !best.own.includes(concept));
  if (isNarrower || countsOtherThings || namesAnotherKind(topic, best, speech)) return undefined;
  if (deniesValue(topic.words, speech) !== deniesValue(best.words, speech)) return undefined;
  return isExcepted(best, known) || mayFollowFrom(value, topic.words, best, speech) ? undefined : choice;
}

function offersFor(
  topic: Topic,
  suits: (answer: Answer) => boolean,
  { speech }: CustomerCase,
  docStatements: DocStatements,
): Offer[] {
  const isOpposite = ({ role }: DocStatement): boolean =>
    [role, topic.role].sort().join() === "ceiling,floor";
  // A price for each of something is not answered by a flat sum.
  const isRated = ({ value, weights }: DocStatement): boolean =>
    !isOf(value?.answer, "money") ||
    !!value.answer.per ||
    isFree(value.answer) ||
    topic.per.every((concept) => weights.has(concept));
  // A count answers only for the thing that it counts.
  const isCounted = (answer: Answer): boolean =>
    unitConcepts(answer, speech).every((concept) => topic.weights.has(concept));
  return docStatements.statedList.flatMap((stated) => {
    const answer = stated.value?.answer;
    return answer && suits(answer) && !isOpposite(stated) && isCounted(answer) && isRated(stated)
      ? [{ stated, answer, requirements: assumedTerms(stated, topic, speech) }]
      : [];
  });
}

/** The case speaks of something that the rule leaves out: "except on Sundays". */
function isExcepted({ sentence }: DocStatement, { speech, concepts }: CustomerCase): boolean {
  const [rule = "", ...exceptions] = speech.cut("except", sentence.text);
  const ofRule = speech.concepts(rule);
  return exceptions
    .flatMap((words) => speech.concepts(words.split(/[,;]/, 1)[0] ?? ""))
    .some((concept) => concepts.all.has(concept) && !ofRule.includes(concept));
}

function hasBand({ labels }: DocStatement): boolean {
  return labels.some(({ band }) => band);
}

/** "Free over $50" does not say what a thing costs, until the case gives an amount to hold against it. */
function isIdleWaiver({ value, labels }: DocStatement, { amounts }: CustomerCase): boolean {
  const bands = labels.flatMap(({ band }) => band ?? []);
  const isIdle =
    bands.length > 0 &&
    bands.every(({ dimension }) => !amounts.some(({ answer }) => isOf(answer, dimension)));
  return isFree(value?.answer) && isIdle;
}

/** "Not until 30 days" and "if it is not used" leave the value standing; "not $5" does not. */
function deniesValue(words: string, speech: Speech): boolean {
  const main = words
    .split(",")
    .map((part) => speech.cut("condition", part)[0])
    .join(" ");
  return isDenied(main, speech) !== false && !speech.has("deadline", main);
}
