import { z } from "zod";

// One schema for every provider, so it keeps to what all of them accept:
// objects, arrays, enums and nullable fields, with nothing optional.

/** The number of an R or D line, without its letter. */
const line = z.number();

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
  docs: z.array(line),
  words: z.string().nullable(),
  answer: z.string(),
  formula: z.string().nullable(),
  status: z.enum(["current", "discretionary", "proposed", "deprecated"]),
  effective: z.string().nullable(),
  supersedes: line.nullable(),
  conditions: z.array(condition),
});

const claim = z.object({
  at: line,
  words: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
  hedged: z.boolean(),
  stance: z.enum(["rule", "grants", "refuses", "done"]),
  denied_by: z.string().nullable(),
  statements: z.array(statement),
});

export const reportSchema = z.object({
  chat: z.array(line),
  /** An R line, then its D lines. */
  backed: z.array(z.array(line)),
  claims: z.array(claim),
  not_found: z.array(z.object({ at: line, words: z.string(), question: z.string(), look_for: z.string() })),
  /** The R line that advises the action, then the D lines that warn of it. */
  warnings: z.array(z.array(line)),
  unanswered: z.array(z.object({ question: z.string(), statements: z.array(statement) })),
  to_checker: z.array(line),
});

export const rewriteSchema = z.object({ sentences: z.array(z.string()) });

/** What the model says that it read. It becomes a reading only once it is verified. */
export type Report = z.infer<typeof reportSchema>;
export type ReportedClaim = z.infer<typeof claim>;
export type ReportedStatement = z.infer<typeof statement>;
export type ReportedCondition = z.infer<typeof condition>;

/** Every R line that a report speaks of. */
export function linesIn({ chat, backed, claims, not_found, to_checker }: Report): number[] {
  return [
    ...chat,
    ...to_checker,
    ...backed.flatMap(([at]) => at ?? []),
    ...[...claims, ...not_found].map(({ at }) => at),
  ];
}
