import type { Library } from "../docs/library.js";
import { InputError } from "../engine/input-error.js";
import type { Result } from "../engine/result.js";
import type { Reader } from "../readers/reader.js";
import { askDocs } from "../workflows/check/ask.js";
import { askForFix } from "../workflows/check/ask-for-fix.js";
import { checkReply } from "../workflows/check/check.js";
import type { ReplyInput } from "../workflows/replies/types.js";
import { type Checker, factsOf, inputOf } from "./checker.js";
import type { CheckRequest } from "./schemas.js";

export interface LibraryChecker extends Checker {
  check(request: CheckRequest, at?: Date): Promise<Result>;
}

/** Checks against docs in memory, and stores nothing. */
export function libraryChecker(
  open: () => Promise<Library>,
  newReader: () => Reader,
  audience: string[],
): LibraryChecker {
  const deps = async () => ({ library: await open(), reader: newReader() });

  function replyOf(request: CheckRequest): ReplyInput {
    const { ticket, ...input } = inputOf(request);
    if (ticket) {
      throw new InputError(
        "TICKET_NOT_FOUND",
        "Only the SureSend server reads tickets. Pass `customer` and `facts` instead, or use its /mcp.",
      );
    }
    return input;
  }

  return {
    check: async (request, at = new Date()) =>
      (await checkReply({ ...replyOf(request), at, audience }, await deps())).result,

    async fix(request) {
      const [input, now, docs] = [replyOf(request), { at: new Date(), audience }, await deps()];
      return askForFix(await checkReply({ ...input, ...now }, docs, { suggest: false }), now, docs);
    },

    ask: async (request) =>
      askDocs(
        { question: request.question, facts: factsOf(request), at: new Date(), audience },
        await deps(),
      ),

    doc: async (path) => (await open()).get(path, audience),
  };
}
