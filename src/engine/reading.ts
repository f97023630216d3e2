import type { Answer } from "./answer.js";

/** UTF-16 offsets into a text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** What the agent knows about the case, as free `name: value` pairs. */
export type Facts = Record<string, string>;

/** A place in one version of a doc. `quote` is always the doc's text from `start` to `end`. */
export interface Citation extends Span {
  path: string;
  hash: string;
  line: number;
  quote: string;
  /** For a table row, the headers of its filled cells. */
  columns?: string[];
}

export interface Condition {
  /** A scope picks a variant of a rule; a requirement is what the customer must satisfy. */
  kind: "scope" | "requirement";
  /** The fact that would settle it: "plan". */
  fact: string;
  /** What that fact must be: "Pro", "within 30 days of delivery". */
  needs: string;
  state: "met" | "notMet" | "unknown";
  settledBy?: { source: "facts" | "customer" | "reply"; text: string };
  /** With both given, the rules compare them and ignore `state`. A date counts as the time since it. */
  limit?: Answer;
  actual?: Answer;
}

/** What a doc says in answer to a claim's question, agreeing or not. */
export interface Statement {
  citation: Citation;
  answer: Answer;
  /** The answer's own words in the doc's text, when they could be swapped for another's. */
  answerSpan?: Span;
  /** What its wording says; the doc's metadata is weighed by the rules. */
  status: "current" | "proposed" | "deprecated";
  /** ISO date, when the doc states one. */
  effective?: string;
  /** The doc's words that name what it replaces. A title or id found in them counts as named. */
  supersedes: string[];
  discretionary: boolean;
  conditions: Condition[];
}

export interface Claim {
  /** Index into the reading's `parts`. */
  part: number;
  /** The words that carry the answer, in the reply; the whole part when there are no narrower ones. */
  span: Span;
  text: string;
  /** Neutral, so that it gives away no answer: "How long is the return window?" */
  question: string;
  /** Null when vague. */
  answer: Answer | null;
  hedged: boolean;
  /** A general rule, an offer or a refusal to this customer, or a report of something done. */
  stance: "rule" | "grants" | "refuses" | "done";
  /** A given fact that denies what the claim rests on. */
  deniedBy?: { fact: string; value: string };
  statements: Statement[];
}

export type PartKind =
  "claim" | "courtesy" | "followUp" | "request" | "details" | "instruction" | "holding" | "unread";

/** A sentence of the reply, or a clause of one. Together the parts cover every word. */
export interface Part extends Span {
  text: string;
  kind: PartKind;
  /** How many claims were read in it, so that one that goes missing leaves a gap. */
  claims: number;
}

/** A policy question from the customer that the reply leaves unanswered. */
export interface OpenQuestion {
  question: string;
  statements: Statement[];
}

export interface Reading {
  parts: Part[];
  claims: Claim[];
  unanswered: OpenQuestion[];
  /** Words of the reply, such as a value, that no claim or part accounts for. */
  strays: string[];
  /** The words of claims that verification dropped. */
  droppedClaims: string[];
  /** Paths of docs with a statement that was dropped, or that the model passed over. */
  unreadSources: string[];
}
