import type { App, Context } from "@slack/bolt";
import { notice, richText } from "../../blocks/text.js";
import {
  acceptErrand,
  type Errand,
  errandId,
  type Messenger,
  type ReplyTo,
  type Task,
} from "../../src/workflows/desk/errand.js";
import { handBack } from "../../src/workflows/desk/run-errand.js";
import type { DeskParts } from "../../src/workflows/desk-types.js";
import { type SlackParts, showOnlyTo } from "./show.js";

/** Storing comes before acknowledging, so that a crash loses nothing; but Slack is not kept waiting. */
const ACK_WITHIN = 200;
/** A database that neither answers nor refuses counts as down after this. */
const STORE_WITHIN = 8000;

/** What the listeners share. */
export interface Counter extends DeskParts, SlackParts {
  bolt: App;
  command: string;
  messenger: Messenger;
  workspaceOf(context: Context): string;
}

export interface Request {
  context: Context;
  user: string;
  /** What its repeats have in common. */
  key: string;
  task: Task;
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
export async function takeIn(
  { context, user, key, task, replyTo }: Request,
  ack: () => Promise<void>,
  counter: Counter,
): Promise<void> {
  const workspace = counter.workspaceOf(context);
  const errand = {
    id: errandId(workspace, user, key),
    workspace,
    user,
    at: counter.now().getTime(),
    task,
    replyTo,
  };
  const storing = acceptErrand(errand, counter);
  await endsWithin(storing, ACK_WITHIN);
  await ack();
  try {
    if (!(await endsWithin(storing, STORE_WITHIN))) throw new Error("The database did not answer.");
    await storing;
  } catch (error) {
    counter.log.error({ error, workspace, task: task.kind }, "could not store a request");
    await apologise(errand, "SureSend can't reach its database just now. Try again in a minute.", counter);
  }
}

/** Hands back whatever was typed, and leaves a clicked card as it is. Never rejects. */
export async function apologise(errand: Errand, problem: string, counter: Counter): Promise<void> {
  const { task, workspace } = errand;
  const to = { ...errand, replyTo: { ...errand.replyTo, replace: false } };
  const typed = task.kind === "ownerAnswer" ? task.answer : task.kind === "approve" && task.reason;
  const screen = handBack(task, problem);
  const { text, blocks } = notice(problem);
  const message = { text, blocks: [...blocks, ...(typed ? [richText(typed, "preformatted")] : [])] };
  await (screen ? counter.messenger.show(to, screen) : showOnlyTo(to, message, counter)).catch((error) =>
    counter.log.error({ error, workspace }, "could not tell someone of a failure"),
  );
}
