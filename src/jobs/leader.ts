import type { Database, Lease } from "../../db/database.js";
import type { Log } from "../workflows/ports.js";
import { repeat } from "./repeat.js";

const LOOK_MS = 2000;

type Stop = () => void | Promise<void>;

export interface LeaderTask {
  name: string;
  /** Resolves with how to stop. */
  start(): Promise<Stop>;
  isWanted(): boolean;
}

/** Keeps a task running in one process of all. The result steps down for good. */
export async function lead(
  database: Database,
  { name, start, isWanted }: LeaderTask,
  log: Log,
): Promise<Stop> {
  let lease: Lease | undefined;
  let stop: Stop | undefined;

  async function stepDown(): Promise<void> {
    const [stopping, held] = [stop, lease];
    stop = lease = undefined;
    try {
      await stopping?.();
    } finally {
      await held?.release();
    }
  }

  async function look(): Promise<void> {
    if (!isWanted()) return stepDown();
    if (lease) {
      if (await lease.held()) return;
      log.warn({ name }, "Lost the lead");
      return stepDown();
    }
    lease = await database.lease(name);
    if (!lease) return;
    log.info({ name }, "Took the lead");
    stop = await start().catch(async (error) => {
      await stepDown();
      throw error;
    });
  }

  await look();
  const stopLooking = repeat(LOOK_MS, look, (error) => log.error({ name, error }, "Could not take the lead"));
  return () => stopLooking().then(stepDown);
}
