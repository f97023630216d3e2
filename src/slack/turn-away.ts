import type { AnyMiddlewareArgs, AuthorizeResult, Middleware, RespondFn, ViewOutput } from "@slack/bolt";
import type { Log } from "../workflows/ports.js";
import { NotInstalled } from "./installs.js";

// Left to itself, Bolt drops a request that it has no token for, and the agent sees nothing.

const NOT_INSTALLED =
  "SureSend is not installed in this workspace, so nothing was checked or sent. Use it in the workspace where it is, or ask an admin to install it here.";
const NO_TOKEN =
  "SureSend could not get its Slack token for this workspace, so nothing was checked or sent. Try again, and tell an admin if it lasts.";

/** Stands in for an installation that could not be had. `turnAway` stops it before any listener. */
export function withoutToken(workspace: string, error: unknown, log: Log): AuthorizeResult {
  // Slack's OAuth library wraps what its store throws.
  const cause = (error as { original?: unknown }).original ?? error;
  const isInstalled = !(cause instanceof NotInstalled);
  if (isInstalled) log.error({ workspace, error: cause }, "Could not get a workspace's token");
  else log.warn({ workspace }, "A request came from a workspace where SureSend is not installed");
  return { turnedAway: isInstalled ? NO_TOKEN : NOT_INSTALLED };
}

/** Answers by the ways that need no token, and only to whoever asked. */
export const turnAway: Middleware<AnyMiddlewareArgs> = async (request) => {
  const why: string | undefined = request.context.turnedAway;
  if (!why) return request.next();
  if ("command" in request) {
    // Slack has already escaped the draft, and has cleared it from the message box.
    await request.ack({ text: `${why}\n\n${request.command.text}`.trim(), mrkdwn: false });
    return;
  }
  const { ack, respond } = request as Partial<Answering>;
  const field = "view" in request && request.body.type === "view_submission" && firstField(request.view);
  // An error keeps the form open, with what was typed.
  await ack?.(field ? { response_action: "errors", errors: { [field]: why } } : undefined);
  await respond?.({ text: why, response_type: "ephemeral", replace_original: false });
};

interface Answering {
  ack(answer?: object): Promise<void>;
  respond: RespondFn;
}

function firstField({ blocks }: ViewOutput): string | undefined {
  return blocks.find(({ type }) => type === "input")?.block_id;
}
