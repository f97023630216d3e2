import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Db } from "../../../db/database.js";
import { collectAnswer, leaveTask, withdrawTask } from "../../../db/folder-tasks.js";
import type { FolderTask } from "./folder-watcher.js";

export interface Handover {
  db: Db;
  workspace: string;
  /** Wakes the watcher when it is in this process. */
  wake(): void;
  signal: AbortSignal;
}

/** Leaves a request for the folder's watcher and waits. Undefined when no answer came in time. */
export async function handOver<Answer>(
  { db, workspace, wake, signal }: Handover,
  errand: FolderTask,
  seconds: number,
): Promise<Answer | undefined> {
  const id = randomUUID();
  await leaveTask(db, workspace, id, errand);
  wake();
  const deadline = Date.now() + seconds * 1000;
  for (let pause = 10; ; pause = Math.min(pause * 2, 500)) {
    await sleep(pause);
    const answer = await collectAnswer(db, id);
    if (answer) return answer as Answer;
    if (!signal.aborted && Date.now() < deadline) continue;
    // One that was begun will be finished, so it gets as long again.
    if ((await withdrawTask(db, id)) || signal.aborted || Date.now() > deadline + seconds * 1000)
      return undefined;
  }
}
