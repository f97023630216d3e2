import type { Refusal } from "../messages.js";
import { ROUTES_PATH, type Routes } from "../protocol.js";

const PATIENCE_MS = 90_000;
/** The browser stops a worker that has called none of its functions for 30 seconds. */
const KEEP_AWAKE_MS = 20_000;
const LEFT_ALONE = "Your draft has not been changed.";

export interface Connection {
  server: string;
  token: string;
}

export class Refused extends Error implements Refusal {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export async function callServer<Name extends keyof Routes>(
  { server, token }: Connection,
  name: Name,
  request: Routes[Name]["request"],
): Promise<Routes[Name]["answer"]> {
  const awake = setInterval(() => void chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
  try {
    const response = await fetch(server + ROUTES_PATH + name, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(request),
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const body = await response.json();
    if (response.ok) return body;
    throw new Refused(body.error.code, body.error.message);
  } catch (error) {
    if (error instanceof Refused) throw error;
    const isSlow = error instanceof DOMException && error.name === "TimeoutError";
    const cause = isSlow ? "took too long to answer" : "could not be reached";
    throw new Refused(
      "UNREACHABLE",
      `SureSend at ${server} ${cause}. ${name === "check" ? LEFT_ALONE : ""}`.trim(),
    );
  } finally {
    clearInterval(awake);
  }
}
