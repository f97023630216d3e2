import { z } from "zod";
import { answerSchema } from "./answer.js";
import type { CheckRecord } from "./check-record.js";
import { compare } from "./compare.js";
import { type Reading, spanSchema } from "./reading.js";
import { evidenceOf, findingsOf } from "./result.js";

const givenAnswerSchema = z.object({
  /** The reply's sentence, masked. */
  words: z.string(),
  answer: answerSchema,
  /** The places in the docs that gave the same answer for this case. */
  sources: z.array(spanSchema.extend({ path: z.string(), hash: z.string(), quote: z.string() })),
});
export type GivenAnswer = z.infer<typeof givenAnswerSchema>;

/** The little of a check that it takes to tell, when a doc changes, whether the reply gave its old answer. */
export const answersGivenSchema = z.object({
  answers: z.array(givenAnswerSchema),
  /** Of a reply that did not pass, the statements that no doc was found to agree with, masked. */
  unbacked: z.array(z.string()).optional(),
  byModel: z.boolean().optional(),
  /** Every doc that its result quotes. */
  paths: z.array(z.string()),
});
export type AnswersGiven = z.infer<typeof answersGivenSchema>;

export function answersGivenIn(record: CheckRecord): AnswersGiven {
  const [saved] = record.readings;
  const paths = pathsQuotedIn(record);
  if (!saved) return { answers: [], paths };
  const { reading, reader } = saved;
  return {
    answers: answersIn(reading),
    unbacked: record.result.verdict === "ALLOW" ? [] : unbackedIn(reading),
    byModel: reader.name !== "builtin",
    paths,
  };
}

function unbackedIn(reading: Reading): string[] {
  const { parts, claims, strays } = reading;
  const open = claims.filter((claim) => answersIn({ ...reading, claims: [claim] }).length === 0);
  return parts
    .filter(
      ({ kind, text }, index) =>
        kind === "unread" ||
        open.some(({ part }) => part === index) ||
        strays.some((stray) => text.includes(stray)),
    )
    .map(({ text }) => text);
}

export function pathsQuotedIn({ result }: CheckRecord): string[] {
  return [...new Set(findingsOf(result).flatMap((finding) => evidenceOf(finding).map(({ path }) => path)))];
}

export function answersIn({ claims, parts }: Reading): GivenAnswer[] {
  return claims.flatMap(({ answer, statements, part, text }) => {
    if (!answer) return [];
    const sources = statements
      .filter(
        ({ conditions }) => !conditions.some(({ kind, state }) => kind === "scope" && state === "notMet"),
      )
      .filter((statement) => compare(answer, statement.answer) === "same")
      .map(({ citation: { path, hash, start, end, quote } }) => ({ path, hash, start, end, quote }));
    return sources.length > 0 ? { words: parts[part]?.text ?? text, answer, sources } : [];
  });
}
