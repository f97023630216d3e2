import type { Answer } from "../../engine/answer.js";
import type { Condition } from "../../engine/reading.js";
import { splitSentences } from "../../language/sentences.js";
import type { Speech } from "../../language/speech.js";
import { findValues } from "../../language/values.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatement } from "./statements.js";
import { rolesAgree } from "./subject.js";
import type { Topic } from "./topic.js";

/** "Within 30 days of delivery", when the case says how long ago that was. The rules do the sum. */
export function windowTerms(
  { value, role, sentence, own }: DocStatement,
  known: CustomerCase,
): Condition | undefined {
  const { speech, facts, customer } = known;
  const window = value?.answer;
  if (!value || window?.kind !== "quantity" || window.dimension !== "duration" || !rolesAgree(role, "window"))
    return undefined;
  if (window.bound !== "atMost" && window.bound !== "exact") return undefined;
  const start = speech.after("countedFrom", sentence.text.slice(value.span.end));
  const [event] = speech.concepts(start?.split(/[,.;]/, 1)[0] ?? "");
  if (!event || !own.includes(event)) return undefined;
  const isElapsed = (answer?: Answer): boolean =>
    (answer?.kind === "date" && answer.year !== undefined) ||
    (answer?.kind === "quantity" && answer.dimension === "duration" && answer.bound === "exact");
  const told = splitSentences(customer)
    .map(({ start, end }) => customer.slice(start, end))
    .filter((text) => speech.has("ago", text));
  const [given] = [
    ...facts.map(({ name, value, answer }) => ({
      source: "facts" as const,
      text: `${name}: ${value}`,
      answer,
    })),
    ...told.map((text) => {
      const [first, second] = findValues(text, speech.language);
      return { source: "customer" as const, text, answer: second ? undefined : first?.answer };
    }),
  ].filter(({ text, answer }) => isElapsed(answer) && speech.concepts(text).includes(event));
  if (!given) return undefined;
  const { source, text, answer: actual } = given;
  const limit = { ...window, bound: "atMost" as const };
  return {
    kind: "requirement",
    fact: "the time elapsed",
    needs: window.text,
    state: "unknown",
    settledBy: { source, text },
    limit,
    actual,
  };
}

/** The "if" of a rule, where the topic does not repeat it: a match then holds only on that assumption. */
export function assumedTerms({ words, labels }: DocStatement, topic: Topic, speech: Speech): Condition[] {
  const [cue] = speech.find("if", words);
  const terms = cue ? (words.slice(cue.start).split(/[,.;(]/, 1)[0] ?? "").trim() : "";
  const isSettled = labels.some(({ band, turnsOn }) => band || turnsOn);
  // A gap is a value that was blanked, without which the words would mislead.
  if (
    isSettled ||
    terms.includes("  ") ||
    speech.concepts(terms).every((concept) => topic.weights.has(concept))
  )
    return [];
  return [{ kind: "requirement", fact: "the docs' condition", needs: `met (“${terms}”)`, state: "unknown" }];
}

/** "Only if its state is open", when a fact gives that very state. */
export function onlyIfTerms({ words }: DocStatement, { speech, facts }: CustomerCase): Condition | undefined {
  const [, terms] = speech.cut("condition", words);
  if (!terms || !speech.has("onlyIf", words) || speech.has("negation", terms)) return undefined;
  const [whole, asked] = [speech.concepts(words), speech.concepts(terms)];
  for (const { name, value } of facts) {
    const named = speech.concepts(name);
    const needed = asked.filter((concept) => !named.includes(concept));
    const given = speech.concepts(value);
    const isAbout = named.every((concept) => whole.includes(concept)) && needed.length === asked.length - 1;
    if (!isAbout || needed.length !== 1 || given.length !== 1 || speech.has("negation", value)) continue;
    const needs = terms.match(/[\p{L}-]+/gu)?.find((word) => speech.concepts(word)[0] === needed[0]) ?? terms;
    const state = given[0] === needed[0] ? "met" : "notMet";
    return {
      kind: "requirement",
      fact: name,
      needs,
      state,
      settledBy: { source: "facts", text: `${name}: ${value}` },
    };
  }
  return undefined;
}
