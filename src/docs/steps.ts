import { yieldToEventLoop } from "../util/event-loop.js";

/** Long work that yields wherever it could pause, so that it can run at once or in turns. */
export type Steps<T> = Generator<void, T>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Lets the event loop run every few milliseconds, over many short jobs as well as one long one. */
export async function finishInTurns<T>(steps: Steps<T>): Promise<T> {
  for (;;) {
    await yieldToEventLoop();
    const step = steps.next();
    if (step.done) return step.value;
  }
}
