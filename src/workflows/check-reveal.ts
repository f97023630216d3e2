import type { Result } from "../engine/result.js";
import { type Secrets, unmask } from "../language/masking.js";

/** These hold a doc's own text, which was never masked. */
const FROM_DOCS = new Set(["path", "title", "url", "quote", "before", "after"]);

export function unmaskAll<T>(value: T, secrets: Secrets): T {
  return JSON.parse(JSON.stringify(value), (key, field: unknown) =>
    typeof field === "string" && !FROM_DOCS.has(key) ? unmask(field, secrets) : field,
  );
}

/** Puts the private details back, for the person who gave them. */
export function reveal(result: Result, secrets: Secrets): Result {
  const moved = (offset: number): number => unmask(result.reply.slice(0, offset), secrets).length;
  const claims = result.claims.map((claim) => ({
    ...claim,
    start: moved(claim.start),
    end: moved(claim.end),
    sentence: { start: moved(claim.sentence.start), end: moved(claim.sentence.end) },
  }));
  return unmaskAll({ ...result, claims }, secrets);
}
