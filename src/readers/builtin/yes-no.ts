import type { Answer, YesNo } from "../../engine/answer.js";
import type { Condition } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import type { Offer } from "./candidates.js";
import { type Choice, choose } from "./choose.js";
import type { CustomerCase } from "./customer-case.js";
import { denialsOf } from "./denials.js";
import type { DocStatements } from "./doc-statements.js";
import { fitOf } from "./fit.js";
import { ruledOutOfList } from "./lists.js";
import { onlyIfTerms, windowTerms } from "./requirements.js";
import type { DocStatement } from "./statements.js";
import { isDenied } from "./subject.js";
import type { Topic } from "./topic.js";

/** A yes or no turns on every word, so each side must say nearly all that the other does. */
const LEAST_COVERED = 0.6;

export function yesNo(yes: boolean): YesNo {
  return { kind: "yesNo", yes, text: yes ? "yes" : "no" };
}

/** What the docs say to a plain statement, or to an offer that they allow on terms we can settle. */
export function chooseYesNo(
  topic: Topic,
  known: CustomerCase,
  docStatements: DocStatements,
): Choice | undefined {
  if (topic.own.length === 0) return undefined;
  const stray = ruledOutOfList(topic, known, docStatements);
  if (stray) return { best: stray, statements: [docStatements.statement(stray, yesNo(false), [])] };
  const restated = chooseRestated(topic, known, docStatements);
  if (restated) return restated;
  const denials = denialsOf(topic, known, docStatements).map((stated) => offer(stated, yesNo(false)));
  return choose(topic, denials, known, docStatements);
}

/** A statement that a doc makes in nearly the same words. */
function chooseRestated(topic: Topic, known: CustomerCase, docStatements: DocStatements): Choice | undefined {
  const { speech } = known;
  const about = docStatements.statedList.filter(
    (stated) =>
      topic.own.every((concept) => (stated.weights.get(concept) ?? 0) >= 0.6) &&
      topic.own.filter((concept) => stated.own.includes(concept)).length >=
        Math.min(topic.own.length, Math.max(2, topic.own.length - 1)),
  );
  const offers = about.flatMap((stated) => offerOf(stated, topic, known) ?? []);
  const choice = choose(topic, offers, known, docStatements);
  if (!choice) return undefined;
  const given = offers.find(({ stated }) => stated === choice.best);
  const limits = new Set(offers.map(({ requirements }) => requirements?.[0]?.needs));
  // Whatever else speaks of all this, in the other sense or on other terms, may be the rule that applies.
  const doubted = about.some(
    (stated) =>
      !offers.some((offer) => offer.stated === stated) &&
      docStatements.isCurrent(stated) &&
      !given?.requirements &&
      topic.own.every((concept) => stated.own.includes(concept)) &&
      (isDenied(stated.words, speech) !== isDenied(choice.best.words, speech) ||
        speech.has("onlyIf", stated.sentence.text)),
  );
  return doubted || limits.size > 1 ? undefined : choice;
}

function offerOf(stated: DocStatement, topic: Topic, known: CustomerCase): Offer | undefined {
  const { speech } = known;
  const terms = stated.value ? windowTerms(stated, known) : onlyIfTerms(stated, known);
  if (terms) return isGrantOf(stated, topic, speech) ? offer(stated, yesNo(true), [terms]) : undefined;
  const denied = isDenied(stated.words, speech);
  if (stated.value || denied === undefined || topic.own.length < 2 || isQualified(stated, speech))
    return undefined;
  return fitOf(topic, stated).covered >= LEAST_COVERED ? offer(stated, yesNo(!denied)) : undefined;
}

function offer(stated: DocStatement, answer: Answer, requirements?: Condition[]): Offer {
  return { stated, answer, requirements };
}

/** The statement allows the very thing that the topic names. */
function isGrantOf({ words }: DocStatement, topic: Topic, speech: Speech): boolean {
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

function isQualified({ sentence, passage, words }: DocStatement, speech: Speech): boolean {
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
