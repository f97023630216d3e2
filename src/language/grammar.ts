import type { Answer, Bound, Dimension } from "../engine/answer.js";
import type { Span } from "../engine/reading.js";

export interface FoundValue {
  answer: Answer;
  /** With its bound words and rate: "up to $5 a month". */
  span: Span;
  /** The number and unit only: "$5". */
  core: Span;
}

/** Alternatives of a regular expression, matched as whole words against folded text (see `fold`). */
export type Pattern = string;

export interface Measure {
  dimension: Dimension;
  unit: string;
  /** For a word that is a multiple of its unit: a cent is 0.01. */
  times?: number;
}

export type Limit = Exclude<Bound, "exact" | "range">;

/** The words in which one language writes values. */
export interface Grammar {
  decimalMark: "." | ",";
  dayFirst: boolean;
  /** Words that patterns see unfolded, because without the accent they are other words. */
  keepsAccent?: RegExp;
  numberWords: Record<string, number>;
  /** May stand inside a number: "a hundred and five". */
  numberJoiner: Pattern;
  /** Amounts that count only before a unit: "a", "a couple of". Longest first. */
  looseAmounts: [Pattern, number][];
  /** Makes the number after it vague: "a few hundred". */
  vagueBefore: Pattern;
  andAHalf: Pattern;
  /** May stand between a number and its unit: "3 full days". */
  fillers: Pattern;
  /** Longest first. */
  units: [Pattern, Measure][];
  /** Words after a number that leave it unread: ambiguous units, and other uses of numbers. */
  notCounted: Pattern;
  /** Values with no number in them: "immediately". */
  idioms: [Pattern, Measure, amount: number][];
  /** Before an idiom, these deny it or give it another sense. */
  notIdiom: Pattern;
  boundsBefore: Record<Limit, Pattern>;
  boundsAfter: Partial<Record<Limit, Pattern>>;
  /** Before a bound's word, these give it another sense: "spread over". */
  notBound: Pattern;
  range: { to: Pattern; or: Pattern; between: Pattern; and: Pattern; from: Pattern; change: Pattern };
  /** Leads any rate: "per". */
  per: Pattern;
  /** Leads a rate only before a unit: "a", "every". */
  perUnit: Pattern;
  perAdverbs: [Pattern, unit: string][];
  /** The number after one of these names something, and counts nothing. */
  labels: Pattern;
  singular(noun: string): string;
  /** Where the counted noun stands among the words after a number. */
  nounComesLast: boolean;
  months: [Pattern, month: number][];
  ordinal: Pattern;
  namedTimes: [Pattern, minute: number][];
  zones: [Pattern, abbreviation: string][];
  /** What tells "18h" the time of day from "18h" the duration. */
  hours?: { timeBefore: Pattern; durationBefore: Pattern; durationAfter: Pattern };
}
