import { createHash } from "node:crypto";
import { finishErrand, insertErrand, startErrand } from "../../../db/errands.js";
import type { Delivery } from "../../connectors/connector.js";
import type { DeskInput, DeskParts, Place, Question } from "../desk-types.js";
import type { Destination, Feedback, Screen, Which } from "./screen.js";

const JOB = "errand";
/** Errands mostly wait for a model, so many can run at once. */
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
  | { kind: "check"; input: DeskInput; place?: Place; replaces?: string }
  | { kind: "question"; question: Question }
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
export interface Errand {
  id: string;
  workspace: string;
  user: string;
  /** When they asked, in milliseconds. */
  at: number;
  task: Task;
  replyTo: ReplyTo;
}

/** What errands need from Slack. */
export interface Messenger {
  show(to: Pick<Errand, "workspace" | "user" | "replyTo">, screen: Screen): Promise<void>;
  /** Posts at most once, gives up at `until`, and never rejects. */
  post(
    workspace: string,
    place: Place,
    reply: { text: string; author: string; until: Date },
  ): Promise<Delivery>;
}

/** The same for every repeat of one request, where `key` is what the repeats share. */
export function errandId(workspace: string, user: string, key: string): string {
  return createHash("sha256").update(`${workspace}\n${user}\n${key}`).digest("hex").slice(0, 32);
}

/** Stores it sealed and queues it, unless it is a repeat. */
export async function acceptErrand(errand: Errand, { db, jobs, vault, now }: DeskParts): Promise<void> {
  const { id, workspace } = errand;
  const row = { id, workspace, sealed: vault.seal(JSON.stringify(errand)), createdAt: now() };
  await db.transaction(async (tx) => {
    if (await insertErrand(tx, row)) await jobs.add(JOB, { workspace, id }, { tx });
  });
}

/** `run` may be called again for one errand after a crash or an error. `stalled` hears the first error. */
export function workErrands(
  { db, jobs, vault, log }: DeskParts,
  run: (errand: Errand) => Promise<void>,
  stalled: (errand: Errand) => Promise<void>,
): void {
  const work = async ({ id }: { id: string }): Promise<void> => {
    const row = await startErrand(db, id);
    if (!row?.sealed) return;
    const errand: Errand = JSON.parse(vault.open(row.sealed));
    try {
      await run(errand);
    } catch (error) {
      log.error({ error, errand: id, task: errand.task.kind, runs: row.runs }, "errand failed");
      if (row.runs === 1) await stalled(errand);
      throw error;
    }
    await finishErrand(db, id);
  };
  jobs.work(JOB, work, { concurrency: AT_ONCE });
}
