import { z } from "zod";
import { checkRequestSchema, parseRequest } from "./api/schemas.js";
import type { Result } from "./engine/result.js";
import { folderChecker } from "./wiring/folder-checker.js";

export { InputError } from "./engine/input-error.js";
export type { ClaimResult, Evidence, Fix, Reason, Result, Suggestion, Verdict } from "./engine/result.js";

export interface CheckerOptions {
  /** A folder of docs, or a help centre's address. A changed file counts from the next check. */
  docs: string;
  /** Groups whose restricted docs count too. */
  audience?: string[];
  /** Where AI_PROVIDER and its settings are read: `process.env` by default. With `{}`, no model is used. */
  env?: Record<string, string | undefined>;
  /** Told of each file that cannot be read, such as a scanned PDF. By default it is a process warning. */
  onUnreadable?: (file: { path: string; cause: string }) => void;
}

export interface Draft {
  reply: string;
  /** The customer's message that it answers. */
  customer?: string;
  facts?: Record<string, string | number | boolean>;
  /** When the reply is sent: now by default. */
  at?: Date;
}

const optionsSchema = z.object({ docs: z.string().min(1), audience: z.array(z.string()).default([]) });
const draftSchema = checkRequestSchema.omit({ ticket: true }).extend({ at: z.date().optional() });

/**
 * Checks one reply against a folder of docs or a website. Bad input rejects with an InputError.
 *
 * @example
 * const { verdict, headline } = await checkReply({ docs: "./docs", reply: "You have 45 days to return it." });
 */
export async function checkReply({
  docs,
  audience,
  env,
  onUnreadable,
  ...draft
}: CheckerOptions & Draft): Promise<Result> {
  return createChecker({ docs, audience, env, onUnreadable })(draft);
}

/** As `checkReply`, for many replies: the function that it gives keeps the docs' index between calls. */
export function createChecker(options: CheckerOptions): (draft: Draft) => Promise<Result> {
  const { docs, audience } = parseRequest(optionsSchema, options);
  const { env = process.env, onUnreadable = warn } = options;
  const checker = folderChecker(docs, audience, env, { onUnreadable });
  return async (draft) => {
    const { at, ...request } = parseRequest(draftSchema, draft);
    return checker.check(request, at);
  };
}

function warn({ path, cause }: { path: string; cause: string }): void {
  process.emitWarning(`SureSend did not read ${path}: ${cause}`);
}
