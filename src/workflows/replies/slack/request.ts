import { createHash } from "node:crypto";
import { finishRequest, insertRequest, startRequest } from "../../../../db/requests.js";
import type { ChannelPoster } from "../send.js";
import type {
  Destination,
  Feedback,
  QuestionInput,
  ReplyDeps,
  ReplyInput,
  SlackThread,
  Which,
} from "../types.js";
import type { Screen } from "./screen.js";

/** The name that released versions gave their waiting jobs. */
const JOB = "errand";
/** Requests mostly wait for a model, so many can run at once. */
const AT_ONCE = 200;

export type CardTask = { check: string } & (
  | { kind: "rerun"; option?: number }
  | { kind: "approve"; which: Which; reason?: string }
  | { kind: "send"; destination: Destination; attempt: number }
  | { kind: "askOwner" }
  | { kind: "feedback"; feedback: Feedback }
  | { kind: "dismiss" }
);

export type Task =
  | { kind: "check"; input: ReplyInput; place?: SlackThread; replaces?: string }
  | { kind: "question"; question: QuestionInput }
  | { kind: "ownerAnswer"; check: string; answer: string }
  | CardTask;

/** How to reach the person who asked. With nothing set, it is a direct message. */
export interface ReplyTo {
  responseUrl?: string;
  /** The URL came from a card, which the answer takes the place of. */
  replace?: boolean;
  channel?: string;
  thread?: string;
}

/** Something that a person asked for in Slack. Once accepted, it is finished even after a crash. */
export interface SlackRequest {
  id: string;
  workspace: string;
  user: string;
  /** When they asked, in milliseconds. */
  at: number;
  task: Task;
  replyTo: ReplyTo;
}

/** What requests need from Slack. */
export interface Messenger extends ChannelPoster {
  show(to: Pick<SlackRequest, "workspace" | "user" | "replyTo">, screen: Screen): Promise<void>;
}

/** The same for every repeat of one request, where `key` is what the repeats share. */
export function requestId(workspace: string, user: string, key: string): string {
  return createHash("sha256").update(`${workspace}\n${user}\n${key}`).digest("hex").slice(0, 32);
}

/** Stores it sealed and queues it, unless it is a repeat. */
export async function acceptRequest(
  request: SlackRequest,
  { db, jobs, vault, now }: ReplyDeps,
): Promise<void> {
  const { id, workspace } = request;
  const row = { id, workspace, sealed: vault.seal(JSON.stringify(request)), createdAt: now() };
  await db.transaction(async (tx) => {
    if (await insertRequest(tx, row)) await jobs.add(JOB, { workspace, id }, { tx });
  });
}

/** `run` may be called again for one request after a crash or an error. `stalled` hears the first error. */
export function workRequests(
  { db, jobs, vault, log }: ReplyDeps,
  run: (request: SlackRequest) => Promise<void>,
  stalled: (request: SlackRequest) => Promise<void>,
): void {
  const work = async ({ id }: { id: string }): Promise<void> => {
    const row = await startRequest(db, id);
    if (!row?.sealed) return;
    const request: SlackRequest = JSON.parse(vault.open(row.sealed));
    try {
      await run(request);
    } catch (error) {
      log.error({ error, request: id, task: request.task.kind, runs: row.runs }, "request failed");
      if (row.runs === 1) await stalled(request);
      throw error;
    }
    await finishRequest(db, id);
  };
  jobs.work(JOB, work, { concurrency: AT_ONCE });
}
