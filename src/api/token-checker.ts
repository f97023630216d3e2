import type { Token } from "../../db/tokens.js";
import type { Library } from "../docs/library.js";
import { InputError } from "../engine/input-error.js";
import type { Result } from "../engine/result.js";
import { checkReply } from "../workflows/check.js";
import type { Desk } from "../workflows/desk-types.js";
import type { Allowance, Asker, Shelf } from "../workflows/ports.js";
import { countAgainstLimit } from "../workflows/within-limit.js";
import { type Checker, factsOf, inputOf } from "./checker.js";
import type { CheckRequest } from "./schemas.js";

export interface BotParts {
  desk: Pick<Desk, "check" | "ask">;
  shelf: Shelf;
  allowance: Allowance;
  now(): Date;
}

/** The bot's own docs, as a token may see them. */
export function tokenChecker(token: Token, { desk, shelf, allowance, now }: BotParts): Checker {
  const asker: Asker = { workspace: token.workspace, id: token.id, via: "api", groups: token.audience };

  async function check(request: CheckRequest): Promise<Result> {
    const input = inputOf(request);
    if (input.ticket && !token.tickets) {
      throw new InputError(
        "TICKET_NOT_FOUND",
        "This token sees no tickets. Pass `customer` and `facts` instead, or create a token with --tickets.",
      );
    }
    return (await desk.check(asker, input)).result;
  }

  /** The desk counts checks and questions itself; any other call is counted here. */
  async function openDocs(): Promise<Library> {
    await countAgainstLimit(asker, allowance);
    return shelf.open(asker.workspace);
  }

  return {
    check,

    async fix(request) {
      const { ticket, ...input } = inputOf(request);
      // Only the desk reads tickets, and it keeps a record of each one read.
      if (ticket) return check(request);
      const parts = { library: await openDocs(), reader: allowance.readerFor(asker) };
      return (await checkReply({ ...input, at: now(), audience: asker.groups }, parts, { suggest: false }))
        .result;
    },

    ask: (request) => desk.ask(asker, { question: request.question, facts: factsOf(request) }),

    doc: async (path) => (await openDocs()).get(path, asker.groups),
  };
}
