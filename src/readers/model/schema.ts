import { z } from "zod";

// One schema for every provider, so it keeps to what all of them accept:
// objects, arrays, enums and nullable fields, with nothing optional.

const condition = z.object({
  kind: z.enum(["scope", "requirement"]),
  fact: z.string(),
  needs: z.string(),
  state: z.enum(["met", "not_met", "unknown"]),
  settled_by: z.string().nullable(),
  limit: z.string().nullable(),
  actual: z.string().nullable(),
});

const statement = z.object({
  at: z.array(z.string()),
  words: z.string().nullable(),
  answer: z.string(),
  formula: z.string().nullable(),
  status: z.enum(["current", "discretionary", "proposed", "deprecated"]),
  effective: z.string().nullable(),
  supersedes: z.string().nullable(),
  conditions: z.array(condition),
});

const claim = z.object({
  words: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  hedged: z.boolean(),
  stance: z.enum(["rule", "grants", "refuses", "done"]),
  denied_by: z.string().nullable(),
  statements: z.array(statement),
});

const sentence = z.object({
  at: z.string(),
  kind: z.enum(["claim", "courtesy", "follow_up", "request", "details", "instruction"]),
  claims: z.array(claim),
  aside: z.array(z.string()),
});

export const reportSchema = z.object({
  sentences: z.array(sentence),
  unanswered: z.array(z.object({ question: z.string(), statements: z.array(statement) })),
});

export const rewriteSchema = z.object({ sentences: z.array(z.string()) });

/** What the model says that it read. It becomes a reading only once it is verified. */
export type Report = z.infer<typeof reportSchema>;
export type ReportedSentence = z.infer<typeof sentence>;
export type ReportedClaim = z.infer<typeof claim>;
export type ReportedStatement = z.infer<typeof statement>;
export type ReportedCondition = z.infer<typeof condition>;
