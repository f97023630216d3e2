import { z } from "zod";
import { DOC_KINDS } from "../engine/doc-meta.js";
import { InputError } from "../engine/input-error.js";
import { resultSchema } from "../engine/result.js";

const facts = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean()], "Must be text, a number or a boolean"))
  .nullish()
  .describe('What is known about the case, such as {"plan": "Pro", "delivered": "2026-03-02"}');

// Requests are strict, because a misspelt field that was ignored could let a wrong reply pass.

export const checkRequestSchema = z.strictObject({
  reply: z.string().describe("The whole draft reply, exactly as it would be sent"),
  customer: z.string().nullish().describe("The customer's message that it answers"),
  facts,
  ticket: z
    .string()
    .nullish()
    .describe("A Zendesk or Intercom link, to bring the customer's last message and the ticket's fields"),
});

export const askRequestSchema = z.strictObject({
  question: z.string().describe("One question about policy"),
  facts,
});

export const docRequestSchema = z.strictObject({
  path: z.string().describe("A doc's `path`, as a quote gives it"),
  offset: z.int().min(0).optional().describe("Where to start in a long doc"),
});

export const fixAnswerSchema = resultSchema.pick({ verdict: true, reason: true, headline: true, fix: true });

export const docAnswerSchema = z.object({
  path: z.string(),
  title: z.string(),
  url: z.string().nullable(),
  kind: z.enum(DOC_KINDS),
  owner: z.string().nullable(),
  outdated: z.boolean(),
  hash: z.string(),
  text: z.string(),
  nextOffset: z.number().nullable().describe("Pass it as `offset` for the rest of the text"),
});

export const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string().describe("The cause and the next step") }),
});

export type CheckRequest = z.infer<typeof checkRequestSchema>;
export type AskRequest = z.infer<typeof askRequestSchema>;

export function parseRequest<T>(schema: z.ZodType<T>, given: unknown): T {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": ").slice(0, 200));
  throw new InputError("BAD_REQUEST", `Mend the request. ${problems.join("; ")}.`);
}
