import { setImmediate } from "node:timers/promises";

/** Long work that yields wherever it could pause, so that it can run at once or in turns. */
export type Steps<T> = Generator<void, T>;

const TURN_MS = 15;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

let turnStarted = 0;

/** Lets the event loop run every few milliseconds, over many short jobs as well as one long one. */
export async function finishInTurns<T>(steps: Steps<T>): Promise<T> {
  for (;;) {
    if (performance.now() - turnStarted > TURN_MS) {
      await setImmediate();
      turnStarted = performance.now();
    }
    const step = steps.next();
    if (step.done) return step.value;
  }
}
