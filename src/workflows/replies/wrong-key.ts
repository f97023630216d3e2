import { InputError } from "../../engine/input-error.js";
import type { ReplyDeps } from "./types.js";

const ADVICE =
  "SureSend's encryption key has changed, so replies and requests from before the change cannot be read or sent. " +
  "Restore SURESEND_ENCRYPTION_KEY or the data folder's encryption-key file, and give every replica the same key. " +
  "If the old key is lost, agents only need to check those replies again.";

/** Undefined when it was sealed with another key. */
export function unseal(sealed: string, { vault }: Pick<ReplyDeps, "vault">): string | undefined {
  try {
    return vault.open(sealed);
  } catch (error) {
    if (error instanceof InputError && error.code === "WRONG_KEY") return undefined;
    throw error;
  }
}

export async function reportWrongKey(workspace: string, { log, admins }: ReplyDeps): Promise<void> {
  log.warn({ workspace }, ADVICE);
  await admins.tell(workspace, "encryption-key", ADVICE);
}
