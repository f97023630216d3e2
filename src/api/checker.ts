import type { Doc } from "../docs/doc.js";
import type { Facts } from "../engine/reading.js";
import type { DocsAnswer, Result } from "../engine/result.js";
import type { ReplyInput } from "../workflows/replies/types.js";
import type { AskRequest, CheckRequest } from "./schemas.js";

/** What one caller may do: within their docs, and against their limits. */
export interface Checker {
  check(request: CheckRequest): Promise<Result>;
  /** A check for the sake of its `fix`. It follows one of the same reply, so it is not counted again. */
  fix(request: CheckRequest): Promise<Result>;
  ask(request: AskRequest): Promise<DocsAnswer>;
  /** Undefined alike for a missing doc and a restricted one. */
  doc(path: string): Promise<Doc | undefined>;
}

export function factsOf({ facts }: Pick<CheckRequest, "facts">): Facts {
  return Object.fromEntries(Object.entries(facts ?? {}).map(([name, value]) => [name, String(value)]));
}

export function inputOf(request: CheckRequest): ReplyInput {
  return {
    draft: request.reply,
    customer: request.customer ?? undefined,
    facts: factsOf(request),
    ticket: request.ticket?.trim() || undefined,
  };
}
