import { setImmediate } from "node:timers/promises";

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
