// What the extension's own parts say to each other.
import type { Edit, Mark, Routes } from "./protocol.js";

export interface Refusal {
  code: string;
  message: string;
}

export type WorkerAnswer<T> = { ok: true; value: T } | ({ ok: false } & Refusal);

/** What the panel and the settings can ask of the worker. No answer holds the token. */
export interface WorkerCalls {
  check: {
    request: Omit<Routes["check"]["request"], "page"> & { withTicket: boolean };
    answer: Routes["check"]["answer"];
  };
  followUp: Routes["follow-up"];
  status: { request: undefined; answer: { server: string; hasToken: boolean } };
  me: { request: undefined; answer: Routes["me"]["answer"] };
  connect: { request: { server: string; token: string }; answer: Routes["me"]["answer"] };
  disconnect: { request: undefined; answer: undefined };
}

export function askWorker<Name extends keyof WorkerCalls>(
  name: Name,
  request: WorkerCalls[Name]["request"],
): Promise<WorkerAnswer<WorkerCalls[Name]["answer"]>> {
  const message = "The extension stopped before it had an answer. Try again, or reload the page.";
  return chrome.runtime.sendMessage({ name, request }).catch(() => ({ ok: false, code: "STOPPED", message }));
}

/** From the worker to a page's content script. */
export type ToPage = { kind: "shortcut" } | { kind: "turnedOff"; sites: string[] };

/** Why a change was not made in full: the editor did not take it, or it would change where a link leads. */
export type Trouble = "editor" | "link";

/** From the content script to its panel. `after` names the change that came before this check. */
export type ToPanel =
  | { kind: "check"; text: string; canMark: boolean; after?: "apply" | "undo"; trouble?: Trouble }
  | { kind: "edited"; isStale: boolean };

/** From a panel to its content script, which never sees a quote. */
export type ToBox =
  | { kind: "recheck" | "close" }
  | { kind: "undo"; byKeyboard: boolean }
  | { kind: "mark"; marks: Mark[] }
  | { kind: "apply"; edits: Edit[]; byKeyboard: boolean }
  | { kind: "height"; pixels: number };

/** A site as the browser's permissions name it. */
export function sitePattern(origin: string): string {
  return `${origin}/*`;
}
