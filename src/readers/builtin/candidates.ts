import type { Condition } from "../../engine/reading.js";
import type { CustomerCase } from "./customer-case.js";
import { type Match, matchesOf } from "./match.js";
import { assumedBy } from "./notes.js";
import type { Line } from "./rules.js";
import { type Scope, scopeSettler } from "./scopes.js";
import type { Topic } from "./topic.js";
import { isLimitingWord } from "./wording.js";

/** A rule that could be meant, held against the customer's case. */
export interface Candidate extends Match {
  scopes: Scope[];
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
    const { title } = match.rule.line.passage.doc.meta;
    // "It is reversed in 4 days" is about whatever the customer asked about.
    const fromCase = match.omitted.filter((word) => !isLimitingWord(word) && known.says(word));
    const unsaid = match.omitted.filter(
      (word) => fromCase.length > MOST_FROM_CASE || !fromCase.includes(word),
    );
    // A page's own subject is said throughout it, and seldom in a reply.
    const isSetting =
      unsaid.length === 1 &&
      known.speech.concepts(title).includes(unsaid.join()) &&
      match.shared.length + fromCase.length > 1;
    return {
      ...match,
      scopes: match.rule.labels.map(settle),
      omitted: isSetting ? [] : unsaid,
      assumed: [...(isSetting ? [`one of “${title}”`] : []), ...assumedBy(match.rule, topic, known)],
    };
  });
}

export function is({ scopes }: Candidate, state: Scope["state"]): boolean {
  return scopes.some((scope) => scope.state === state);
}

/** A variant that the reply itself names is its subject, and no exception to another rule. */
export function scopesOf({ scopes }: Candidate): Condition[] {
  return scopes
    .filter(({ settledBy }) => settledBy?.source !== "reply")
    .map(({ label: _, state, ...scope }) => ({ ...scope, state: state === "unsure" ? "unknown" : state }));
}
