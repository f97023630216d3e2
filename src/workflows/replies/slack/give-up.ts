import { lastSend } from "../../../../db/approvals.js";
import { abandonSend } from "../send.js";
import type { ReplyDeps } from "../types.js";
import type { SlackRequest } from "./request.js";

const GAVE_UP = "SureSend could not finish this, and has stopped trying.";
const LOOK_FIRST = "Your reply may have been sent: look before you send it yourself.";

/** How a request ended that ran out of retries. The fault may be the database's, so it does without if it must. */
export async function endingOf({ id, workspace, task }: SlackRequest, deps: ReplyDeps): Promise<string> {
  if (task.kind !== "send") return `${GAVE_UP} Try again, and tell an admin if it keeps happening.`;
  try {
    const last = await lastSend(deps.db, { workspace, id: task.check });
    if (last?.state === "sent") return "Your reply was sent.";
    if (!last || last.state === "failed") return `${GAVE_UP} Your reply was not sent.`;
    if (last.state === "sending" && last.request === id) await abandonSend(last, deps);
  } catch (error) {
    deps.log.error({ error, request: id }, "could not find how a send ended");
  }
  return `${GAVE_UP} ${LOOK_FIRST}`;
}
