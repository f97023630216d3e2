/** Why a try gave no answer; undefined when it did. */
export type Outage = string | undefined;

const FIRST_WAIT_SECONDS = 5;
const FAILURES_IN_A_ROW = 3;

/**
 * Tries every task until it is answered, waiting out outages. One that fails goes to the back, so it
 * holds up no other.
 *
 * @param patience Seconds to wait in all since the last answer.
 * @returns The outage that outlasted it, if one did.
 */
export async function retryThroughOutages<T>(
  tasks: T[],
  attempt: (task: T) => Promise<Outage>,
  patience: number,
  wait: (seconds: number, outage: string) => Promise<void>,
): Promise<Outage> {
  const queue = [...tasks];
  let failures = 0;
  let waited = 0;
  for (let task = queue.shift(); task !== undefined; task = queue.shift()) {
    const outage = await attempt(task);
    if (outage === undefined) {
      [failures, waited] = [0, 0];
      continue;
    }
    queue.push(task);
    if (++failures < Math.min(FAILURES_IN_A_ROW, queue.length)) continue;
    if (waited >= patience) return outage;
    const seconds = Math.min(Math.max(waited, FIRST_WAIT_SECONDS), patience - waited);
    await wait(seconds, outage);
    [failures, waited] = [0, waited + seconds];
  }
  return undefined;
}
