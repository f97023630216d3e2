import type { Condition } from "../../engine/reading.js";
import type { CustomerCase } from "./customer-case.js";
import { ANY_CASE, type Label, rivalsOf } from "./labels.js";
import { type Match, matchesOf, type Topic } from "./match.js";
import type { Line } from "./rules.js";
import { isLimitingWord } from "./wording.js";

/** The most telling first. "Unsure" is unknown to us, though a person might know: is France in "Zone 1"? */
const STATES = ["notMet", "unsure", "unknown", "met"] as const;

export interface Scope extends Label, Pick<Condition, "settledBy"> {
  state: (typeof STATES)[number];
}

/** A rule that could be meant, held against the customer's case. */
export interface Candidate extends Match {
  scopes: Scope[];
  /** Of its scopes together. */
  state: Scope["state"];
  /** False where each has a word that the other lacks: they may be two rules, and nothing is decided. */
  isWhole: boolean;
  /** The cases that a pass on it takes for granted. */
  assumed: string[];
}

/** Of a rule's words, how many the case may supply for a reply that leaves them out. */
const MOST_FROM_CASE = 2;

export function candidatesOf(topic: Topic, lines: Line[], known: CustomerCase): Candidate[] {
  const matches = matchesOf(topic, lines, known.speech);
  const labels = matches.flatMap(({ rule }) => rule.labels);
  const settle = scopeSettler(topic, labels, known);
  return matches.map((match) => {
    const { rule, shared, added } = match;
    const { title } = rule.line.passage.doc.meta;
    // "It is reversed in 4 days" is about whatever the customer asked about.
    const fromCase = match.omitted.filter((word) => !isLimitingWord(word) && known.says(word));
    const unsaid = match.omitted.filter(
      (word) => fromCase.length > MOST_FROM_CASE || !fromCase.includes(word),
    );
    // A page's own subject is said throughout it, and seldom in a reply.
    const isSetting =
      known.speech.concepts(title).includes(unsaid.join()) && shared.length + fromCase.length > 1;
    const omitted = isSetting ? [] : unsaid;
    const isWhole = omitted.length === 0 && (added.length === 0 || rule.terms.length === 0 || rule.isGeneral);
    const scopes = rule.labels.map(settle);
    const state = STATES.find((one) => scopes.some((scope) => scope.state === one)) ?? "met";
    return { ...match, omitted, scopes, state, isWhole, assumed: isSetting ? [`one of “${title}”`] : [] };
  });
}

/** `all` are the labels of every rule that could be meant: one that the case names rules out its fact's others. */
export function scopeSettler(topic: Topic, all: Label[], known: CustomerCase): (label: Label) => Scope {
  const { speech } = known;
  const evidence = known.evidence.map((one) => ({
    ...one,
    settles: new Set(all.filter((label) => isNamed(label, one.affirmed)).map(({ fact }) => fact)),
  }));
  const sentence = new Set([...topic.sentence, ...topic.words]);

  function byCase(label: Label): Scope | undefined {
    for (const { settledBy, affirmed, denied, settles } of evidence) {
      const isOther = rivalsOf(label, speech).some((word) => affirmed.has(word));
      if (isNamed(label, affirmed))
        return isOther ? { ...label, state: "unsure" } : { ...label, state: "met", settledBy };
      if (isOther || isNamed(label, denied) || (label.fact !== ANY_CASE && settles.has(label.fact)))
        return { ...label, state: "notMet", settledBy };
    }
    return undefined;
  }

  return (label) => {
    const settled = byCase(label);
    // A reply on a variant that this customer lacks may be a comparison, or a mistake.
    if (isNamed(label, sentence))
      return settled?.state === "notMet" && settled.settledBy?.source === "facts"
        ? { ...label, state: "unsure" }
        : { ...label, state: "met", settledBy: { source: "reply", text: label.needs } };
    const isGiven = speech.concepts(label.fact).some((word) => known.factNames.includes(word));
    const mayAsk = label.askable && !isGiven && !known.namesSomething;
    return settled ?? { ...label, state: mayAsk ? "unknown" : "unsure" };
  };
}

function isNamed({ options }: Label, said: ReadonlySet<string>): boolean {
  return options.some((option) => option.every((word) => said.has(word)));
}
