import { performance } from "node:perf_hooks";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";

const IDLE_MS_PER_JOB = 10;
const MOST_AT_ONCE = 3;
/** A long sync leaves no idle time at all, and 200 checks a minute must still go on. */
const LONGEST_WAIT_MS = 250;

/**
 * Paces jobs by the time that the process has had nothing to do. In a rush they then wait in the
 * database, where another replica can take them, and Slack's requests are still acknowledged at once.
 */
export class LoadLimiter {
  private spentUpTo = Number.NEGATIVE_INFINITY;

  /** Waits until there is time for a job, and resolves with how many there is time for. */
  async jobs(): Promise<number> {
    const giveUpAt = performance.now() + LONGEST_WAIT_MS;
    // PGlite answers without touching the event loop, so a backlog would starve it.
    await setImmediate();
    while (this.saved() < IDLE_MS_PER_JOB && performance.now() < giveUpAt) await sleep(1);
    return Math.max(1, Math.floor(this.saved() / IDLE_MS_PER_JOB));
  }

  spend(jobs: number): void {
    const left = Math.max(0, this.saved() - jobs * IDLE_MS_PER_JOB);
    this.spentUpTo = performance.eventLoopUtilization().idle - left;
  }

  private saved(): number {
    return Math.min(performance.eventLoopUtilization().idle - this.spentUpTo, MOST_AT_ONCE * IDLE_MS_PER_JOB);
  }
}
