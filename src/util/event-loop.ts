import { setImmediate } from "node:timers/promises";
import type { Steps } from "./steps.js";

const STRETCH_MS = 4;
let lastPause = 0;
let lastTurn: Promise<void> = Promise.resolve();

/** Call it often in a long loop, so that Slack's requests are acknowledged meanwhile. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastPause < STRETCH_MS) return;
  // One waiter goes on in each turn. Together they would hold the loop for the sum of their stretches.
  lastTurn = lastTurn.then(() => setImmediate());
  await lastTurn;
  lastPause = performance.now();
}

/** Lets the event loop run every few milliseconds, over many short jobs as well as one long one. */
export async function finishInTurns<T>(steps: Steps<T>): Promise<T> {
  for (;;) {
    await yieldToEventLoop();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Long enough for a request to have gone out, or for a saved answer to have come. */
const WAITING_AFTER_MS = 50;

/** Spends a long wait on steps that would otherwise follow it. They stop when it ends, so must be optional. */
export async function whileWaiting<T>(awaited: Promise<T>, steps: Steps<void>): Promise<T> {
  // A step that fails will fail again where its result is needed.
  const timer = setTimeout(() => finishInTurns(steps).catch(() => {}), WAITING_AFTER_MS);
  try {
    return await awaited;
  } finally {
    clearTimeout(timer);
    steps.return();
  }
}
