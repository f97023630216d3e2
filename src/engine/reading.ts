import { z } from "zod";
import { answerSchema } from "./answer.js";

// Readings are kept in the history: a new field must be optional, and no field may be renamed.

/** UTF-16 offsets into a text; `end` is exclusive. */
export const spanSchema = z.object({
  start: z.number(),
  end: z.number(),
});
export type Span = z.infer<typeof spanSchema>;

/** What the agent knows about the case, as free `name: value` pairs. */
export const factsSchema = z.record(z.string(), z.string());
export type Facts = z.infer<typeof factsSchema>;

/** A place in one version of a doc. `quote` is always the doc's text from `start` to `end`. */
const citationSchema = spanSchema.extend({
  path: z.string(),
  hash: z.string(),
  line: z.number(),
  quote: z.string(),
  /** For a table row, the headers of its filled cells. */
  columns: z.array(z.string()).optional(),
});
export type Citation = z.infer<typeof citationSchema>;

const conditionSchema = z.object({
  /** A scope picks a variant of a rule; a requirement is what the customer must satisfy. */
  kind: z.enum(["scope", "requirement"]),
  /** The fact that would settle it: "plan". */
  fact: z.string(),
  /** What that fact must be: "Pro", "within 30 days of delivery". */
  needs: z.string(),
  state: z.enum(["met", "notMet", "unknown"]),
  settledBy: z.object({ source: z.enum(["facts", "customer", "reply"]), text: z.string() }).optional(),
  /** With both given, the rules compare them and ignore `state`. A date counts as the time since it. */
  limit: answerSchema.optional(),
  actual: answerSchema.optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

/** What a doc says in answer to a claim's question, agreeing or not. */
const statementSchema = z.object({
  citation: citationSchema,
  answer: answerSchema,
  /** The answer's own words in the doc's text, when they could be swapped for another's. */
  answerSpan: spanSchema.optional(),
  /** What its wording says; the doc's metadata is weighed by the rules. */
  status: z.enum(["current", "proposed", "deprecated"]),
  /** ISO date, when the doc states one. */
  effective: z.string().optional(),
  /** The doc's words that name what it replaces. A title or id found in them counts as named. */
  supersedes: z.array(z.string()),
  discretionary: z.boolean(),
  /** Of several lines that back a sentence together, the one to quote. */
  isMain: z.boolean().optional(),
  conditions: z.array(conditionSchema),
});
export type Statement = z.infer<typeof statementSchema>;

const claimSchema = z.object({
  /** Index into the reading's `parts`. */
  part: z.number(),
  /** The words that carry the answer, in the reply; the whole part when there are no narrower ones. */
  span: spanSchema,
  text: z.string(),
  /** Neutral, so that it gives away no answer: "How long is the return window?" */
  question: z.string(),
  /** Null when vague. */
  answer: answerSchema.nullable(),
  hedged: z.boolean(),
  /** A general rule, an offer or a refusal to this customer, or a report of something done. */
  stance: z.enum(["rule", "grants", "refuses", "done"]),
  /** A given fact that denies what the claim rests on. */
  deniedBy: z.object({ fact: z.string(), value: z.string() }).optional(),
  statements: z.array(statementSchema),
  /** With no statements: the rule in force that is most like it, and that rule's value if it is another. */
  closest: z.object({ citation: citationSchema, otherValue: z.string().optional() }).optional(),
});
export type Claim = z.infer<typeof claimSchema>;

const partKindSchema = z.enum([
  "claim",
  "courtesy",
  "followUp",
  "request",
  "details",
  "instruction",
  "holding",
  "unread",
]);
export type PartKind = z.infer<typeof partKindSchema>;

/** A sentence of the reply, or a clause of one. Together the parts cover every word. */
const partSchema = spanSchema.extend({
  text: z.string(),
  kind: partKindSchema,
  /** How many claims were read in it, so that one that goes missing leaves a gap. */
  claims: z.number(),
});
export type Part = z.infer<typeof partSchema>;

/** A policy question from the customer that the reply leaves unanswered. */
const openQuestionSchema = z.object({
  question: z.string(),
  statements: z.array(statementSchema),
});
export type OpenQuestion = z.infer<typeof openQuestionSchema>;

export const readingSchema = z.object({
  parts: z.array(partSchema),
  claims: z.array(claimSchema),
  unanswered: z.array(openQuestionSchema),
  /** Warnings in the docs about what a part advises, which the reply leaves out. */
  warnings: z.array(z.object({ part: z.number(), citation: citationSchema })).optional(),
  /** Words of the reply, such as a value, that no claim or part accounts for. */
  strays: z.array(z.string()),
  /** The words of claims that verification dropped. */
  droppedClaims: z.array(z.string()),
  /** Paths of docs with a statement that was dropped. */
  unreadSources: z.array(z.string()),
});
export type Reading = z.infer<typeof readingSchema>;
