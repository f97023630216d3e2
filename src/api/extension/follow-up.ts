import { additionOffer } from "../../../blocks/additions/offer.js";
import { ALREADY } from "../../../blocks/fixes/fix-messages.js";
import type { Message } from "../../../blocks/text.js";
import { InputError } from "../../engine/input-error.js";
import type { SlackAction } from "../../extension/protocol.js";
import { countAgainstLimit } from "../../workflows/allowance.js";
import type { Requested } from "../../workflows/fixes/request.js";
import type { Allowance, DocReader, Person } from "../../workflows/ports.js";
import type { Replies } from "../../workflows/replies/types.js";

export interface FollowUpDeps {
  allowance: Allowance;
  docs: DocReader;
  replies: Replies;
  fixes: {
    request(person: Person, check: string): Promise<Requested>;
    additions: { gapsOf(person: Person, check: string): Promise<string[]> };
  };
  sendDirectMessage(person: Person, message: Message): Promise<unknown>;
}

type HandOn = (person: Person, check: string, deps: FollowUpDeps) => Promise<string>;

const NOT_OFFERED = "That cannot be done for this check. Check the reply again.";

/** Each hands a check on to Slack, and says what became of it. */
export const FOLLOW_UPS: Record<SlackAction, HandOn> = {
  async askOwner(person, check, { docs, replies }) {
    const outcome = await replies.askOwner(await docs.askerOf(person), check);
    if (outcome.kind === "asked")
      return `Asked ${outcome.owner}. The answer will come as a direct message in Slack.`;
    const noOwner = "There is nobody to ask: the doc has no owner, and no admin may see it.";
    throw new InputError("REFUSED", outcome.kind === "noOwner" ? noOwner : NOT_OFFERED);
  },

  async fix(person, check, { fixes }) {
    const { fix, isNew, destination } = await fixes.request(person, check);
    const what = fix.change ? `A fix to “${fix.change.wrong.title}”` : "The question of which doc is right";
    const where = "person" in destination ? `with ${destination.person.name}` : "in the review channel";
    if (isNew) return `${what} is now waiting ${where}. You'll hear in Slack what becomes of it.`;
    return ALREADY[fix.state] ?? `${what} is already waiting ${where}.`;
  },

  async add(person, check, { allowance, docs, fixes, sendDirectMessage }) {
    const statements = await fixes.additions.gapsOf(person, check);
    if (statements.length === 0) throw new InputError("REFUSED", NOT_OFFERED);
    await countAgainstLimit(await docs.askerOf(person), allowance);
    await sendDirectMessage(person, additionOffer(check, statements));
    return "SureSend has sent you a direct message in Slack. Word the sentence there, and its owner will review it.";
  },
};
