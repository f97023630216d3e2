import { RateLimited } from "./desk-types.js";
import type { Allowance, Asker } from "./ports.js";

/** Counts one request, and rejects past the limit. Whatever may call a model counts as a check does. */
export async function countAgainstLimit(asker: Asker, allowance: Allowance): Promise<void> {
  const turn = await allowance.take(asker);
  if (!turn.ok) throw new RateLimited(turn.retryAt);
}
