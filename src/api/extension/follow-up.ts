import { InputError } from "../../engine/input-error.js";
import type { FollowUp } from "../../extension/protocol.js";
import type { DocReader, Person } from "../../workflows/ports.js";
import type { Replies } from "../../workflows/replies/types.js";

export interface FollowUpDeps {
  docs: DocReader;
  replies: Replies;
}

/** Hands a check on to people in Slack, and says what became of it. */
export async function followUp(
  person: Person,
  check: string,
  action: FollowUp,
  { docs, replies }: FollowUpDeps,
): Promise<string> {
  const outcome =
    action === "askOwner" ? await replies.askOwner(await docs.askerOf(person), check) : undefined;
  if (outcome?.kind === "asked")
    return `Asked ${outcome.owner}. The answer will come as a direct message in Slack.`;
  throw new InputError(
    "REFUSED",
    outcome?.kind === "noOwner"
      ? "There is nobody to ask: the doc has no owner, and no admin may see it."
      : "That cannot be done for this check. Check the reply again.",
  );
}
