import type { Condition } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import { ANY_CASE, type Label, listedLabel } from "./labels.js";
import type { Line } from "./lines.js";
import { type Match, matchesOf } from "./match.js";
import type { Rule } from "./rules.js";
import { type Scope, scopeSettler } from "./scopes.js";
import type { Topic } from "./topic.js";
import { differ } from "./values.js";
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
  const { speech } = known;
  const matches = matchesOf(topic, lines, speech);
  const labels = labelsOf(
    matches.map(({ rule }) => rule),
    speech,
  );
  const settle = scopeSettler(topic, labels.flat(), known);
  return matches.map((match, index) => {
    const { title } = match.rule.line.passage.doc.meta;
    // "It is reversed in 4 days" is about whatever the customer asked about.
    const fromCase = match.omitted.filter((word) => !isLimitingWord(word) && known.says(word));
    const unsaid = match.omitted.filter(
      (word) => fromCase.length > MOST_FROM_CASE || !fromCase.includes(word),
    );
    // A page's own subject is said throughout it, and seldom in a reply.
    const isSetting =
      unsaid.length === 1 &&
      speech.concepts(title).includes(unsaid.join()) &&
      match.shared.length + fromCase.length > 1;
    const scopes = labels[index]?.map(settle) ?? [];
    return {
      ...match,
      scopes,
      omitted: isSetting ? [] : unsaid,
      assumed: isSetting ? [`one of “${title}”`] : [],
    };
  });
}

/** Rules of one doc that say the same with other values are variants, named by their labels or headings. */
function labelsOf(rules: Rule[], speech: Speech): Label[][] {
  const keyOf = ({ line, subject }: Rule): string => `${line.passage.doc.path} ${subject.toSorted()}`;
  const alike = new Map(rules.map((rule) => [keyOf(rule), [] as Rule[]]));
  for (const rule of rules) alike.get(keyOf(rule))?.push(rule);
  const headingOf = ({ line }: Rule): string => line.passage.headings.at(-1) ?? "";
  return rules.map((rule) => {
    const twin = alike.get(keyOf(rule))?.find(({ answer }) => differ(answer, rule.answer));
    const isSection = twin && rule.labels.length === 0 && headingOf(twin) !== headingOf(rule);
    if (!isSection && !twin?.labels.length) return rule.labels;
    const own = isSection ? [listedLabel(headingOf(rule), "", speech) ?? []].flat() : rule.labels;
    return own.map((label) =>
      label.band || twin?.labels.some(({ needs }) => needs === label.needs)
        ? label
        : { ...label, askable: true, fact: label.fact === ANY_CASE ? speech.book.variant : label.fact },
    );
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
