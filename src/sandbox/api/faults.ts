import type { Reply } from "../http.js";
import type { Args } from "./method.js";

/** A way for a call to go wrong, for tests. */
export interface Fault {
  /** Answer with this Slack error. */
  error?: string;
  /** Answer with this HTTP status. */
  status?: number;
  /** Answer 429, asking for this many seconds. */
  retryAfter?: number;
  /** Neither do it nor answer. */
  stall?: boolean;
  /** Do it, then drop the connection. */
  lose?: boolean;
  /** Wait for this first. */
  until?: Promise<unknown>;
  /** How many calls it affects; one by default. */
  times?: number;
  when?: (args: Args) => boolean;
}

export class Faults {
  readonly #planned = new Set<{ method: string; fault: Fault; left: number }>();

  /** Returns the function that lifts the fault. */
  add(method: string, fault: Fault): () => void {
    const plan = { method, fault, left: fault.times ?? 1 };
    this.#planned.add(plan);
    return () => void this.#planned.delete(plan);
  }

  take(method: string, args: Args): Fault | undefined {
    const plan = [...this.#planned].find(
      (each) => each.method === method && (each.fault.when?.(args) ?? true),
    );
    if (plan && --plan.left <= 0) this.#planned.delete(plan);
    return plan?.fault;
  }

  clear(): void {
    this.#planned.clear();
  }
}

export function rateLimited(seconds: number): Reply {
  return {
    status: 429,
    headers: { "retry-after": String(seconds) },
    body: { ok: false, error: "ratelimited" },
  };
}

/** The answer that a fault gives in place of the real one, if any. */
export function faultyReply({ error, status, retryAfter }: Fault, errorStatus: number): Reply | undefined {
  if (retryAfter !== undefined) return rateLimited(retryAfter);
  if (status === undefined && error === undefined) return undefined;
  return { status: status ?? errorStatus, body: { ok: false, error: error ?? "fatal_error" } };
}
