import { ConnectorError } from "../connectors/connector.js";
import { InputError } from "../engine/input-error.js";
import { RateLimited } from "../workflows/allowance.js";
import type { Log } from "../workflows/ports.js";

export interface Refusal {
  status: number;
  code: string;
  message: string;
  retryAfter?: number;
}

const STATUSES: Record<string, number> = {
  UNAUTHORIZED: 401,
  NOT_FOUND: 404,
  TICKET_NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  TOO_LARGE: 413,
};

/** What a caller is told of an error. The words of an unforeseen one are never passed on. */
export function refusalOf(error: unknown, log: Pick<Log, "error">): Refusal {
  if (error instanceof InputError) {
    return { status: STATUSES[error.code] ?? 400, code: error.code, message: error.message };
  }
  if (error instanceof RateLimited) {
    const retryAfter = Math.max(1, Math.ceil((error.retryAt.getTime() - Date.now()) / 1000));
    const message = `Too many calls. Try again in ${retryAfter} s.`;
    return { status: 429, code: "RATE_LIMITED", message, retryAfter };
  }
  if (error instanceof ConnectorError)
    return { status: 502, code: "HELPDESK_FAILED", message: error.message };
  log.error({ error }, "An API call failed");
  return {
    status: 503,
    code: "UNAVAILABLE",
    message: "SureSend could not answer, so nothing was checked. Try again in a moment.",
    retryAfter: 5,
  };
}
