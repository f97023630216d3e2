import { setImmediate } from "node:timers/promises";

const STRETCH_MS = 4;
let lastPause = 0;

/** Call it often in a long loop, so that Slack's requests are acknowledged meanwhile. */
export async function yieldToEventLoop(): Promise<void> {
  if (performance.now() - lastPause < STRETCH_MS) return;
  await setImmediate();
  lastPause = performance.now();
}
