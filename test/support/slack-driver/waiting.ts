import type { Workspace } from "../../../src/sandbox/slack/workspace.js";

export type Wanted = string | RegExp;

const PATIENCE_MS = 20_000;
/** For conditions outside Slack, which announce no change. */
const POLL_MS = 25;

export function matches(text: string, wanted: Wanted): boolean {
  return typeof wanted === "string" ? text.includes(wanted) : text.search(wanted) >= 0;
}

/** The items with exactly this label, or else those whose label contains it. */
export function labelled<T extends { label: string }>(items: T[], wanted: Wanted): T[] {
  const exact = items.filter(({ label }) => label === wanted);
  return exact.length > 0 ? exact : items.filter(({ label }) => matches(label, wanted));
}

/** Resolves with the first truthy result of `look`. */
export async function until<T>(
  workspace: Workspace,
  look: () => T | Promise<T>,
  explain: () => string,
  timeoutMs = PATIENCE_MS,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const found = await look();
    if (found) return found;
    if (Date.now() > deadline) throw new Error(explain());
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        workspace.off("change", wake);
        resolve();
      };
      const timer = setTimeout(wake, POLL_MS);
      workspace.on("change", wake);
    });
  }
}
