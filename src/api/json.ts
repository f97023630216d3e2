import type { IncomingMessage, ServerResponse } from "node:http";
import { InputError } from "../engine/input-error.js";

export const MAX_BODY_BYTES = 256 * 1024;

export async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The stream is left open, or the refusal could not be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      throw new InputError(
        "TOO_LARGE",
        `The body is over ${MAX_BODY_BYTES / 1024} kB. Send one reply at a time.`,
      );
    }
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks)));
  } catch {
    throw new InputError("BAD_JSON", 'The body is not JSON in UTF-8. Send an object such as {"reply": "…"}.');
  }
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, {
    "content-type": "application/json; charset=utf-8",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
  });
  response.end(JSON.stringify(body));
}
