import type { Token } from "../../db/tokens.js";
import { InputError } from "../engine/input-error.js";
import { type Desk, RateLimited } from "../workflows/desk-types.js";
import type { Allowance, Asker, Shelf } from "../workflows/ports.js";
import { type Checker, factsOf, inputOf } from "./checker.js";

export interface BotParts {
  desk: Pick<Desk, "check" | "ask">;
  shelf: Shelf;
  allowance: Allowance;
}

/** The bot's own docs, as a token may see them. */
export function tokenChecker(token: Token, { desk, shelf, allowance }: BotParts): Checker {
  const asker: Asker = { workspace: token.workspace, id: token.id, via: "api", groups: token.audience };
  return {
    async check(request) {
      const input = inputOf(request);
      if (input.ticket && !token.tickets) {
        throw new InputError(
          "TICKET_NOT_FOUND",
          "This token sees no tickets. Pass `customer` and `facts` instead, or create a token with --tickets.",
        );
      }
      return (await desk.check(asker, input)).result;
    },

    ask: (request) => desk.ask(asker, { question: request.question, facts: factsOf(request) }),

    async doc(path) {
      // The desk counts checks and questions itself.
      const taken = await allowance.take(asker);
      if (!taken.ok) throw new RateLimited(taken.retryAt);
      return (await shelf.open(asker.workspace)).get(path, asker.groups);
    },
  };
}
