import { type Checker, factsOf, inputOf } from "../api/checker.js";
import type { CheckRequest } from "../api/schemas.js";
import type { Library } from "../docs/library.js";
import { InputError } from "../engine/input-error.js";
import type { Result } from "../engine/result.js";
import { Env } from "../settings/env.js";
import type { Environment } from "../settings/environment.js";
import { readModelSettings } from "../settings/models.js";
import { askDocs } from "../workflows/check/ask.js";
import { checkReply } from "../workflows/check/check.js";
import { folderLibrary, type OnUnreadable } from "../workflows/doc-store/folder-library.js";
import { readerSupply } from "./readers.js";

export interface FolderChecker extends Checker {
  check(request: CheckRequest, at?: Date): Promise<Result>;
  open(): Promise<Library>;
  checksPerMinute: number;
}

/** Checks against a folder, with no database and no Slack. */
export function folderChecker(
  dir: string,
  audience: string[],
  environment: Environment,
  onUnreadable?: OnUnreadable,
): FolderChecker {
  const env = new Env(environment);
  const models = readModelSettings(env);
  env.throwIfWrong();
  const open = folderLibrary(dir, onUnreadable);
  const newReader = readerSupply(models);
  const deps = async () => ({ library: await open(), reader: newReader() });

  async function check(request: CheckRequest, at = new Date()): Promise<Result> {
    const { ticket, ...input } = inputOf(request);
    if (ticket) {
      throw new InputError(
        "TICKET_NOT_FOUND",
        "Only the SureSend server reads tickets. Pass `customer` and `facts` instead, or use its /mcp.",
      );
    }
    return (await checkReply({ ...input, at, audience }, await deps())).result;
  }

  return {
    open,
    checksPerMinute: models.checksPerMinute,

    check,
    fix: (request) => check(request),

    ask: async (request) =>
      askDocs(
        { question: request.question, facts: factsOf(request), at: new Date(), audience },
        await deps(),
      ),

    doc: async (path) => (await open()).get(path, audience),
  };
}
