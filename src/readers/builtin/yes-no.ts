import type { Answer, YesNo } from "../../engine/answer.js";
import type { Condition } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import type { Offer } from "./candidates.js";
import type { Case } from "./case.js";
import { type Choice, choose } from "./choose.js";
import { denialsOf } from "./denials.js";
import { fitOf } from "./fit.js";
import { ruledOutOfList } from "./lists.js";
import { onlyIfTerms, windowTerms } from "./requirements.js";
import type { Saying } from "./sayings.js";
import type { Shelf } from "./shelf.js";
import { isDenied } from "./subject.js";
import type { Topic } from "./topic.js";

/** A yes or no turns on every word, so each side must say nearly all that the other does. */
const LEAST_COVERED = 0.6;

export function yesNo(yes: boolean): YesNo {
  return { kind: "yesNo", yes, text: yes ? "yes" : "no" };
}

/** What the docs say to a plain statement, or to an offer that they allow on terms we can settle. */
export function chooseYesNo(topic: Topic, known: Case, shelf: Shelf): Choice | undefined {
  if (topic.own.length === 0) return undefined;
  const stray = ruledOutOfList(topic, known, shelf);
  if (stray) return { best: stray, statements: [shelf.statement(stray, yesNo(false), [])] };
  const restated = chooseRestated(topic, known, shelf);
  if (restated) return restated;
  const denials = denialsOf(topic, known, shelf).map((saying) => offer(saying, yesNo(false)));
  return choose(topic, denials, known, shelf);
}

/** A statement that a doc makes in nearly the same words. */
function chooseRestated(topic: Topic, known: Case, shelf: Shelf): Choice | undefined {
  const { speech } = known;
  const about = shelf.sayings.filter(
    (saying) =>
      topic.own.every((concept) => (saying.weights.get(concept) ?? 0) >= 0.6) &&
      topic.own.filter((concept) => saying.own.includes(concept)).length >=
        Math.min(topic.own.length, Math.max(2, topic.own.length - 1)),
  );
  const offers = about.flatMap((saying) => offerOf(saying, topic, known) ?? []);
  const choice = choose(topic, offers, known, shelf);
  if (!choice) return undefined;
  const given = offers.find(({ saying }) => saying === choice.best);
  const limits = new Set(offers.map(({ requirements }) => requirements?.[0]?.needs));
  // Whatever else speaks of all this, in the other sense or on other terms, may be the rule that applies.
  const doubted = about.some(
    (saying) =>
      !offers.some((offer) => offer.saying === saying) &&
      shelf.isCurrent(saying) &&
      !given?.requirements &&
      topic.own.every((concept) => saying.own.includes(concept)) &&
      (isDenied(saying.words, speech) !== isDenied(choice.best.words, speech) ||
        speech.has("onlyIf", saying.sentence.text)),
  );
  return doubted || limits.size > 1 ? undefined : choice;
}

function offerOf(saying: Saying, topic: Topic, known: Case): Offer | undefined {
  const { speech } = known;
  const terms = saying.value ? windowTerms(saying, known) : onlyIfTerms(saying, known);
  if (terms) return isGrantOf(saying, topic, speech) ? offer(saying, yesNo(true), [terms]) : undefined;
  const denied = isDenied(saying.words, speech);
  if (saying.value || denied === undefined || topic.own.length < 2 || isQualified(saying, speech))
    return undefined;
  return fitOf(topic, saying).covered >= LEAST_COVERED ? offer(saying, yesNo(!denied)) : undefined;
}

function offer(saying: Saying, answer: Answer, requirements?: Condition[]): Offer {
  return { saying, answer, requirements };
}

/** The saying allows the very thing that the topic names. */
function isGrantOf({ words }: Saying, topic: Topic, speech: Speech): boolean {
  const [allowed = ""] = speech.cut("condition", words);
  const [action] = speech
    .find("policy", allowed)
    .map(({ start, end }) => speech.concepts(allowed.slice(start, end)));
  return (
    speech.has("allows", allowed) &&
    isDenied(allowed, speech) === false &&
    !!action?.some((concept) => topic.own.includes(concept))
  );
}

function isQualified({ sentence, passage, words }: Saying, speech: Speech): boolean {
  const text = speech.opens("scopeOpener", sentence.text)
    ? sentence.text.replace(/^[^,:]*[,:]/, "")
    : sentence.text;
  const leads = passage.lead.map((lead) => lead.text).join(" ");
  const isFragment = !speech.has("verb", words);
  return (
    isFragment ||
    /\d|:$/.test(text) ||
    speech.has("restriction", `${text} ${leads}`) ||
    speech.has("negation", leads)
  );
}
