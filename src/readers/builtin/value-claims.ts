import type { Answer } from "../../engine/answer.js";
import type { Speech } from "../../language/speech.js";
import type { Case } from "./case.js";
import { type Choice, choose, type Offer } from "./choose.js";
import { isSameSort } from "./fit.js";
import type { Saying } from "./sayings.js";
import type { Shelf } from "./shelf.js";
import { isDenied, unitConcepts } from "./subject.js";
import type { Topic } from "./topic.js";

/** What the docs give for a topic, among the values that `suits`. */
export function chooseValue(
  topic: Topic,
  suits: (answer: Answer) => boolean,
  known: Case,
  shelf: Shelf,
): Choice | undefined {
  const offers = shelf.sayings.flatMap((saying): Offer[] => {
    const answer = saying.value?.answer;
    const opposite = [saying.role, topic.role].sort().join() === "ceiling,floor";
    return answer && suits(answer) && !opposite && countsTheSame(saying, topic, known.speech)
      ? [{ saying, answer }]
      : [];
  });
  return choose(topic, offers, known, shelf);
}

export function chooseFor(value: Answer, topic: Topic, known: Case, shelf: Shelf): Choice | undefined {
  const { speech } = known;
  const choice = chooseValue(topic, (answer) => isSameSort(value, answer), known, shelf);
  if (!choice) return undefined;
  const { best } = choice;
  const isNarrower = topic.own.some((concept) => speech.narrowing.has(concept) && !best.weights.has(concept));
  const counted = unitConcepts(value, speech).every((concept) => best.own.includes(concept));
  // "Free over $50" is not answered by a price that has no such threshold.
  const hasThreshold = topic.beside.some(
    (other) =>
      other.kind === "quantity" &&
      other.dimension === "money" &&
      ["over", "atLeast", "under"].includes(other.bound),
  );
  if (
    hasThreshold &&
    topic.role === "plain" &&
    value.kind === "quantity" &&
    value.dimension === "money" &&
    !best.labels.some(({ band }) => band)
  )
    return undefined;
  return !isNarrower && counted && deniesValue(topic.words, speech) === deniesValue(best.words, speech)
    ? choice
    : undefined;
}

/** A count answers only for the thing that it counts. */
function countsTheSame({ value }: Saying, topic: Topic, speech: Speech): boolean {
  return !value || unitConcepts(value.answer, speech).every((concept) => topic.weights.has(concept));
}

/** "Not until 30 days" and "if unused" leave the value standing; "not $5" does not. */
function deniesValue(words: string, speech: Speech): boolean {
  const main = words
    .split(",")
    .map((part) => speech.cut("condition", part)[0])
    .join(" ");
  return isDenied(main, speech) !== false && !speech.has("deadline", main);
}
