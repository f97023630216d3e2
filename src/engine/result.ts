import { z } from "zod";
import { DOC_KINDS } from "./doc-meta.js";
import { spanSchema } from "./reading.js";

export const verdictSchema = z.enum(["ALLOW", "CAUTION", "HOLD", "ESCALATE", "UNAVAILABLE"]);

export const reasonSchema = z.enum([
  "SUPPORTED",
  "NO_POLICY_CLAIM",
  "VAGUE",
  "CONTRADICTS_FACTS",
  "NOT_ELIGIBLE",
  "PROPOSAL_ONLY",
  "UNSUPPORTED",
  "SCOPE_UNKNOWN",
  "CONFLICT_UNRESOLVED",
  "UNCLEAR_MATCH",
  "CONTRADICTS_GOVERNING",
  "WEAK_BASIS",
  "HEDGED_CONTRADICTION",
  "CHANGE_SIGNALLED",
  "INSTRUCTION_IN_REPLY",
  "SENSITIVE_DATA",
  "EXTRACTION_GAP",
  "CLAIM_UNVERIFIED",
  "SOURCE_UNREAD",
  "TOPIC_GAP",
  "MODEL_UNAVAILABLE",
  "NO_DOCS",
  "NO_READING",
  "DEAD_LINK",
  "OMITTED_WARNING",
]);

export const quoteSchema = z.object({
  path: z.string().describe("Relative to the docs folder, or the doc's path in its source"),
  title: z.string(),
  url: z.string().nullable(),
  kind: z.enum(DOC_KINDS),
  owner: z.string().nullable(),
  hash: z.string().describe("Of the doc version that was quoted"),
  line: z.number(),
  start: z.number(),
  end: z.number(),
  quote: z.string().describe("The doc's own text from start to end"),
  columns: z.array(z.string()).optional().describe("For a table row, the headers of its filled cells"),
});

export const evidenceSchema = quoteSchema.extend({
  answer: z.string(),
  answerSpan: spanSchema.nullable().describe("Where the answer's words are in the doc"),
  scope: z.array(z.string()).describe("The variant that it is for, such as `plan: Pro`"),
});

export const outcomeSchema = z.enum([
  "agrees",
  "excluded",
  "proposal",
  "notYetEffective",
  "outOfScope",
  "unmetRequirement",
  "macro",
  "superseded",
  "overridden",
  "conflicts",
  "dependsOnFact",
]);

export const otherEvidenceSchema = evidenceSchema.extend({
  outcome: outcomeSchema,
  why: z.string().describe("Why it does not govern"),
  saysTheSame: z.boolean().describe("It gives the answer that the reply gave"),
});

export const findingSchema = z.object({
  question: z.string(),
  verdict: verdictSchema,
  reason: reasonSchema,
  headline: z.string(),
  governing: evidenceSchema.nullable(),
  others: z.array(otherEvidenceSchema),
  assumptions: z.array(z.string()),
  missingFact: z
    .object({ name: z.string(), options: z.array(z.string()) })
    .nullable()
    .describe("Check again with this fact set to one of the options"),
  trace: z.array(z.object({ rule: z.string(), note: z.string() })),
});

export const claimResultSchema = findingSchema.extend({
  text: z.string().describe("The claim's words: `reply` from start to end"),
  start: z.number(),
  end: z.number(),
  sentence: spanSchema,
  answer: z.string().nullable(),
  closest: quoteSchema
    .extend({ otherValue: z.string().optional().describe("Its value, where that is not the reply's") })
    .optional()
    .describe("Where nothing decided, the rule in force that is most like the claim"),
  nearestPage: z
    .object({ title: z.string(), url: z.string() })
    .optional()
    .describe("For a dead link, the page that may have been meant"),
});

export const suggestionSchema = z.object({
  text: z.string(),
  stillOpen: z
    .array(z.string())
    .optional()
    .describe("Words that it leaves as they were, and that still need a look"),
  verdict: verdictSchema,
  reason: reasonSchema,
  headline: z.string(),
});

export const fixSchema = z.object({
  path: z.string(),
  before: z.string(),
  after: z.string(),
  why: z.string(),
  hash: z.string().describe("Of the doc version that it applies to"),
  start: z.number().describe("Where `before` starts in that version"),
});

export const readerSchema = z.object({
  name: z.string().describe("`builtin`, or the provider"),
  model: z.string().optional(),
  limited: z.boolean().optional().describe("A model is set up but could not answer"),
});

export const resultSchema = z.object({
  verdict: verdictSchema,
  reason: reasonSchema,
  headline: z.string(),
  reader: readerSchema,
  reply: z.string().describe("The draft as plain text; offsets in claims point into it"),
  claims: z.array(claimResultSchema),
  unanswered: z.array(findingSchema).describe("The customer's open questions, with what the docs say"),
  cautions: z
    .array(
      z.object({
        reason: reasonSchema,
        message: z.string(),
        words: z.array(z.string()),
        quote: quoteSchema.optional().describe("For an omitted warning, the warning"),
      }),
    )
    .describe("Everything that holds the reply to Double-check at best"),
  closest: z.array(quoteSchema).describe("Passages worth a look, where nothing decided"),
  notices: z.array(z.string()).describe("About the check itself, such as a spent budget"),
  suggestion: suggestionSchema.nullable(),
  fix: fixSchema.nullable(),
  fixable: z
    .boolean()
    .optional()
    .describe("A doc gave the wrong answer. Asking for its fix may give one where `fix` is null"),
});

/** What the docs say to a question. ALLOW means that they give one answer. */
export const docsAnswerSchema = z.object({
  verdict: verdictSchema,
  reason: reasonSchema,
  headline: z.string(),
  reader: readerSchema,
  findings: z.array(findingSchema),
  closest: z.array(quoteSchema),
  notices: z.array(z.string()),
});

export type Verdict = z.infer<typeof verdictSchema>;
export type Reason = z.infer<typeof reasonSchema>;
export type Quote = z.infer<typeof quoteSchema>;
export type Evidence = z.infer<typeof evidenceSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type OtherEvidence = z.infer<typeof otherEvidenceSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type ClaimResult = z.infer<typeof claimResultSchema>;
export type Suggestion = z.infer<typeof suggestionSchema>;
export type Fix = z.infer<typeof fixSchema>;
export type Result = z.infer<typeof resultSchema>;
export type Caution = Result["cautions"][number];
export type ReaderName = Result["reader"];
export type DocsAnswer = z.infer<typeof docsAnswerSchema>;

export function findingsOf(outcome: Result | DocsAnswer): Finding[] {
  return "findings" in outcome ? outcome.findings : [...outcome.claims, ...outcome.unanswered];
}

export function evidenceOf({ governing, others }: Finding): Evidence[] {
  return governing ? [governing, ...others] : others;
}
