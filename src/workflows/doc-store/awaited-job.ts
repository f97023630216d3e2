import { claimOnce } from "../../../db/once.js";
import type { DocStoreDeps } from "./dependencies.js";

/** Fewer than the queue makes, so that a run is left to say that it failed. */
const MOST_TRIES = 3;
const REMEMBERED_MS = 86_400_000;

export interface AwaitedJob {
  workspace: string;
  /** What the runs of one job have in common. */
  key: string;
  work(isLast: boolean): Promise<void>;
  /** Tells whoever is waiting. */
  giveUp(): Promise<void>;
}

/** Runs a job that someone waits for. Tries are counted in the database, so a crash counts as one too. */
export async function tryOrTell(
  { db, log, now }: Pick<DocStoreDeps, "db" | "log" | "now">,
  { workspace, key, work, giveUp }: AwaitedJob,
): Promise<void> {
  const until = new Date(now().getTime() + REMEMBERED_MS);
  for (let number = 1; number <= MOST_TRIES; number++) {
    if (!(await claimOnce(db, { workspace, key: `try:${key}:${number}`, until }, now()))) continue;
    try {
      return await work(number === MOST_TRIES);
    } catch (error) {
      if (number < MOST_TRIES) throw error;
      log.error({ workspace, key, error }, "A job failed for the last time");
    }
  }
  await giveUp();
}
