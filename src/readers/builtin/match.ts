import { compare } from "../../engine/compare.js";
import type { Speech } from "../../language/speech.js";
import type { Line, Rule } from "./rules.js";
import type { Topic } from "./topic.js";
import { isCounterpart, isOf } from "./values.js";
import { areAtOdds, isLimitingWord } from "./wording.js";

/** How a rule's words stand to a topic's. Their answers play no part in it. */
export interface Match {
  rule: Rule;
  /** The words of the topic that the rule itself has. */
  shared: string[];
  /** Words of the topic that the rule lacks, and that name a particular thing or make a remark. */
  added: string[];
  /** Words of the rule's subject that the topic's sentence lacks. */
  omitted: string[];
}

/** The rules that speak of all that the topic does. */
export function matchesOf(topic: Topic, lines: Line[], speech: Speech): Match[] {
  const optional = new Set([...topic.particulars.flat(), ...topic.remarks, ...topic.destination]);
  const core = topic.words.filter(
    (word) => !optional.has(word) && !isVague(word, speech) && !isLimitingWord(word),
  );
  // A value may imply a word that its line does not have, so one may be missing.
  const isNear = (line: Line): boolean =>
    topic.words.some((word) => line.mentions(word)) &&
    core.filter((word) => !line.mentions(word)).length <= 1;
  const matches = lines
    .filter(isNear)
    .flatMap(({ rules }) => rules)
    .flatMap((rule) => (topic.suits(rule.answer) && match(topic, rule, speech)) || []);
  // A word that one rule is about is no mere detail beside another.
  const ruled = new Set(
    matches.flatMap(({ rule, shared }) => (rule.line.standing === "policy" ? shared : [])),
  );
  return matches.filter(({ added }) => !added.some((word) => ruled.has(word)));
}

/** A word that could be said of any rule: "item", "price", "arrive". */
export function isVague(word: string, speech: Speech): boolean {
  return speech.general.has(word) || word === speech.price || speech.arrival.has(word);
}

/** Whether the rule is for things in general, of which the reply may name one. */
export function isGeneral({ words }: Rule, speech: Speech): boolean {
  return words.some((word) => speech.general.has(word));
}

function match(topic: Topic, rule: Rule, speech: Speech): Match | undefined {
  const hasValue = rule.answer.kind !== "yesNo";
  const isImplied = (word: string): boolean =>
    speech.general.has(word) ||
    (hasValue && speech.having.has(word)) ||
    (word === speech.price && isOf(rule.answer, "money"));
  const naming = rule.labels.flatMap(({ options }) => options.flat());
  // A mere value, in a cell or an item, takes its subject from the headings.
  const isFragment = hasValue && rule.subject.every(isImplied);
  const shared = topic.words.filter(
    (word) =>
      !isImplied(word) &&
      !isLimitingWord(word) &&
      (rule.subject.includes(word) || naming.includes(word) || (isFragment && rule.known.has(word))),
  );
  if (shared.length === 0) return undefined;

  const mayArrive = hasValue && topic.arrives && (rule.role === "wait" || rule.arrives);
  const added = topic.words.filter(
    (word) =>
      !rule.known.has(word) &&
      !isImplied(word) &&
      !(mayArrive && speech.arrival.has(word)) &&
      !(speech.axes.has(word) && rule.labels.some(({ fact }) => speech.concepts(fact).includes(word))),
  );
  // "Monthly" alone does not make a seat's price the plan's.
  if (added.length > 0 && shared.every((word) => speech.variants.flat().includes(word))) return undefined;
  const lacking = rule.subject.filter(
    (word) =>
      !topic.words.includes(word) &&
      !isImplied(word) &&
      !(hasValue && rule.arrives && speech.arrival.has(word)),
  );
  // A word from its headings cannot stand in for one of the rule's own: under "Shipping", "ships" for "cancelled".
  const isBorrowed = (word: string): boolean =>
    rule.known.has(word) &&
    !isImplied(word) &&
    ![rule.words, rule.terms, naming].some((own) => own.includes(word));
  if (lacking.length > 0 && topic.words.some(isBorrowed)) return undefined;
  if (!added.every((word) => hasValue && isIncidental(word, topic, rule, speech))) return undefined;
  const goesElsewhere = rule.destination.length > 0 && topic.destination.some((word) => added.includes(word));
  if (goesElsewhere || !besidesAgree(topic, rule) || areAtOdds(topic, rule)) return undefined;
  return { rule, shared, added, omitted: lacking.filter((word) => !topic.sentence.includes(word)) };
}

/** "The kettle" and "if you like" do not make it another rule. "The staff discount" and "express" do. */
function isIncidental(word: string, { particulars, remarks }: Topic, rule: Rule, speech: Speech): boolean {
  if (speech.narrowing.has(word) || /\d/.test(word)) return false;
  const isApart = (phrase: string[]): boolean =>
    phrase.includes(word) && phrase.every((one) => !rule.subject.includes(one) || speech.general.has(one));
  return remarks.includes(word) || particulars.some(isApart);
}

/** "Free over $50" is another rule than "free", and than "free over $80". */
function besidesAgree(topic: Topic, rule: Rule): boolean {
  return (
    topic.beside.length === rule.beside.length &&
    topic.beside.every((one) =>
      rule.beside.some((other) => isCounterpart(one, other) && compare(one, other) === "same"),
    )
  );
}
