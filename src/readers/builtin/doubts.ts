import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import type { Speech } from "../../language/speech.js";
import { fold, wordsOf } from "../../language/words.js";
import type { CustomerCase } from "./customer-case.js";
import { isGeneral, isVague, type Match } from "./match.js";
import { isLimitedByNote } from "./notes.js";
import type { Line, Rule } from "./rules.js";
import type { Topic } from "./topic.js";
import { differ, isOf, isSameSort } from "./values.js";
import { cuesIn, isLimitingWord } from "./wording.js";

// What stands in the way of a verdict, once a rule plainly fits. `others` are the lines not yet weighed.

/** Letters enough to know "accepted" in "we accept". */
const STEM = 6;
const BARE = 3;

export function mayPass(topic: Topic, match: Match, others: Line[], known: CustomerCase): boolean {
  const { speech } = known;
  const { rule, added } = match;
  const isParticular =
    added.length === 1 && isGeneral(rule, speech) && !topic.remarks.includes(added[0] ?? "");
  const startsAlike = !topic.start || (!!rule.start && topic.start.join() === rule.start.join());
  return (
    (added.length === 0 || isParticular) &&
    startsAlike &&
    (rule.answer.kind === "yesNo" ||
      cuesIn("negation", topic.text, speech).length === cuesIn("negation", rule.text, speech).length) &&
    saysItTheSameWay(topic, match, speech) &&
    rule.terms.every((word) => topic.sentence.includes(word)) &&
    !stretches(topic, match, speech) &&
    !isLimitedByNote(rule, topic, known) &&
    !others.some((line) => speaksOfThisCase(line, match, known) || speaksAgainst(line, topic, match, known))
  );
}

export function mayHold(topic: Topic, match: Match, others: Line[], known: CustomerCase): boolean {
  const { rule } = match;
  const isYesNo = rule.answer.kind === "yesNo";
  const isExcepted =
    known.speech.has("except", rule.line.sentence.text) &&
    rule.terms.some((word) => known.says(word) || topic.words.includes(word));
  return (
    saysItTheSameWay(topic, match, known.speech) &&
    !isExcepted &&
    !(
      isYesNo &&
      (rule.terms.length > 0 || others.some((line) => speaksAgainst(line, topic, match, known)))
    ) &&
    ![rule.line, ...others].some((line) => mayBeMeant(line, topic, match)) &&
    !others.some((line) => speaksOfThisCase(line, match, known, true))
  );
}

/** A line on this subject gives the reply's very value, and is not plainly for something else. */
function mayBeMeant(line: Line, topic: Topic, { rule, shared }: Match): boolean {
  const isGiven = (answer: Answer): boolean => !!topic.answer && compare(topic.answer, answer) === "same";
  if (!isOnSubject(line, shared) || !line.scanned.values.some(({ answer }) => isGiven(answer))) return false;
  // The next row of a table, or "a lost key" beside "a lost lock".
  const isSibling = ({ answer, words, labels }: Rule): boolean => {
    const own = [...words, ...labels.flatMap(({ options }) => options.flat()), ...line.above];
    const isLike = labels.length > 0 || shared.some((word) => words.includes(word));
    return isGiven(answer) && isLike && !shared.every((word) => own.includes(word));
  };
  const isBeside = line.passage.headings === rule.line.passage.headings;
  return line.standing === "policy" && !(isBeside && line.rules.some(isSibling));
}

/** Words alone do not show who does what to whom, or whether they may or must. */
function saysItTheSameWay(topic: Topic, { rule, shared }: Match, speech: Speech): boolean {
  if (rule.answer.kind !== "yesNo") return topic.denied === rule.denied;
  const [a, b] = [topic.text, rule.text];
  const inOrder = rule.words.filter((word) => shared.includes(word)).join() === shared.join();
  const isTurned =
    speech.has("passive", a) !== speech.has("passive", b) || !speech.has("verb", rule.line.sentence.text);
  const bare = (text: string): string =>
    wordsOf(speech.without("verb", speech.without("negation", speech.past("filler", text)))).join();
  const isConditional = (text: string): boolean => speech.has("condition", text);
  return (
    (shared.length > 1 || bare(a) === bare(b)) &&
    (inOrder || isTurned) &&
    speech.has("obliges", a) === speech.has("obliges", b) &&
    isConditional(a) === isConditional(b) &&
    // The engine can weigh "we may make an exception", but not "usually".
    !speech.has("usually", b)
  );
}

/** "Any", "even", "guaranteed": the reply promises more than the rule does. */
function stretches({ text }: Topic, { rule }: Match, speech: Speech): boolean {
  const written = fold(rule.line.sentence.text);
  return [...cuesIn("sweeping", text, speech), ...cuesIn("gift", text, speech)].some(
    (word) =>
      !written.includes(word.slice(0, STEM)) && !speech.concepts(word).some((one) => rule.known.has(one)),
  );
}

/** Another line is on this subject and on something that only this case has: its item, its plan. */
function speaksOfThisCase(line: Line, match: Match, known: CustomerCase, onlyNamed = false): boolean {
  const { speech } = known;
  const { rule, added, shared } = match;
  const isNear = line.passage === rule.line.passage;
  if (!isNear && !shared.some((word) => line.mentions(word))) return false;
  const isOwn = (word: string): boolean =>
    !rule.known.has(word) && !isVague(word, speech) && !isLimitingWord(word);
  const isNamed = [...added, ...known.factWords].some((word) => isOwn(word) && line.mentions(word));
  const isTold = !onlyNamed && [...line.words].some((word) => isOwn(word) && known.says(word));
  if ((!isNamed && !isTold) || line.standing !== "policy") return false;
  const isOn = isOnSubject(line, shared);
  const sets = line.scanned.values.some(
    ({ answer }) => isSameSort(answer, rule.answer) && differ(answer, rule.answer),
  );
  const limits = sets || limitsARule(line.sentence.text, speech);
  return isNamed ? limits || (isOn && !onlyNamed) : limits && (isOn || isNear);
}

/** Another line has all the topic's words, and takes the rule back or sets terms on it. */
function speaksAgainst(line: Line, topic: Topic, { rule, shared }: Match, known: CustomerCase): boolean {
  const { speech } = known;
  const { text } = line.sentence;
  const follows = line.passage === rule.line.passage && line.sentence.start > rule.line.sentence.start;
  if (follows && speech.opens("takesBack", text)) return true;
  if (!shared.every((word) => line.words.has(word)) || line.standing !== "policy") return false;
  if (rule.answer.kind === "yesNo")
    return line.rules.some((other) => other.denied !== rule.denied || speech.has("only", other.text));
  // "Free over $60" changes the price for a case with a sum in it.
  const applies = line.rules.some(
    (other) =>
      isSameSort(other.answer, rule.answer) &&
      differ(other.answer, rule.answer) &&
      other.beside.some((limit) => known.amounts.some((amount) => isSameSort(amount, limit))),
  );
  const isFree = isOf(rule.answer, "money") && rule.answer.amount === 0;
  const isAboutAnswer =
    shared.length > 1 || isFree || line.scanned.values.some(({ answer }) => topic.suits(answer));
  return applies || (isAboutAnswer && limitsARule(text, speech));
}

function limitsARule(text: string, speech: Speech): boolean {
  return (["negation", "denial", "except", "only"] as const).some((cue) => speech.has(cue, text));
}

/** It has at least half of the words, counting the headings for a line that is little more than a value. */
function isOnSubject(line: Line, words: string[]): boolean {
  const isBare = line.words.size <= BARE && line.scanned.values.length > 0;
  return (
    words.filter((word) => (isBare ? line.mentions(word) : line.words.has(word))).length * 2 >= words.length
  );
}
