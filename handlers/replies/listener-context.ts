import type { App, Context } from "@slack/bolt";
import { notice, richText } from "../../blocks/text.js";
import {
  acceptRequest,
  type Messenger,
  type ReplyTo,
  type RequestTask,
  requestId,
  type SlackRequest,
} from "../../src/workflows/replies/slack/request.js";
import { handBack } from "../../src/workflows/replies/slack/run-request.js";
import type { ReplyDeps } from "../../src/workflows/replies/types.js";
import { type ShowDeps, showOnlyTo } from "./show.js";

/** Storing comes before acknowledging, so that a crash loses nothing; but Slack is not kept waiting. */
const ACK_WITHIN = 200;
/** A database that neither answers nor refuses counts as down after this. */
const STORE_WITHIN = 8000;

/** What the listeners share. */
export interface ListenerContext extends ReplyDeps, ShowDeps {
  bolt: App;
  command: string;
  messenger: Messenger;
  workspaceOf(context: Context): string;
}

export interface Incoming {
  context: Context;
  user: string;
  /** What its repeats have in common. */
  key: string;
  task: RequestTask;
  replyTo: ReplyTo;
}

/** Whether the work ended, well or badly, in that many milliseconds. */
export async function endsWithin(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  const ended = (): boolean => true;
  return Promise.race([work.then(ended, ended), late]).finally(() => clearTimeout(timer));
}

/** Takes a request in and acknowledges it. If it cannot be stored, the person hears so at once. */
export async function acceptAndAck(
  { context, user, key, task, replyTo }: Incoming,
  ack: () => Promise<void>,
  listener: ListenerContext,
): Promise<void> {
  const workspace = listener.workspaceOf(context);
  const request = {
    id: requestId(workspace, user, key),
    workspace,
    user,
    at: listener.now().getTime(),
    task,
    replyTo,
  };
  const storing = acceptRequest(request, listener);
  await endsWithin(storing, ACK_WITHIN);
  await ack();
  try {
    if (!(await endsWithin(storing, STORE_WITHIN))) throw new Error("The database did not answer.");
    await storing;
  } catch (error) {
    listener.log.error({ error, workspace, task: task.kind }, "could not store a request");
    await apologise(request, "SureSend can't reach its database just now. Try again in a minute.", listener);
  }
}

/** As `tellOfProblem`, but never rejects. */
export function apologise(request: SlackRequest, problem: string, listener: ListenerContext): Promise<void> {
  return tellOfProblem(request, problem, listener).catch((error) =>
    listener.log.error({ error, workspace: request.workspace }, "could not tell someone of a failure"),
  );
}

/** Hands back whatever was typed, and leaves a clicked card as it is. */
export async function tellOfProblem(
  request: SlackRequest,
  problem: string,
  listener: ListenerContext,
): Promise<void> {
  const { task } = request;
  const to = { ...request, replyTo: { ...request.replyTo, replace: false } };
  const typed = task.kind === "ownerAnswer" ? task.answer : task.kind === "approve" && task.reason;
  const screen = handBack(task, problem);
  const { text, blocks } = notice(problem);
  const message = { text, blocks: [...blocks, ...(typed ? [richText(typed, "preformatted")] : [])] };
  await (screen ? listener.messenger.show(to, screen) : showOnlyTo(to, message, listener));
}
