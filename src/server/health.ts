import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Core } from "./core.js";
import type { HttpServer } from "./http-server.js";

const PATIENCE_MS = 2000;
const TEXT = { "content-type": "text/plain" };

export type ReadyConditions = Map<string, () => Promise<boolean>>;

export function serveHealth({ db, metrics }: Core, { probe }: HttpServer, conditions: ReadyConditions): void {
  probe("/healthz", (_, response) => void response.writeHead(200, TEXT).end("ok\n"));

  probe("/readyz", async (_, response) => {
    const all: ReadyConditions = new Map([
      ["database", () => db.execute(sql`select 1`).then(() => true)],
      ...conditions,
    ]);
    const patience = sleep(PATIENCE_MS, false, { ref: false });
    const answers = await Promise.all(
      [...all].map(async ([name, isReady]) => [
        name,
        await Promise.race([isReady().catch(() => false), patience]),
      ]),
    );
    response
      .writeHead(answers.every(([, isReady]) => isReady) ? 200 : 503, { "content-type": "application/json" })
      .end(JSON.stringify(Object.fromEntries(answers)));
  });

  probe("/metrics", async (_, response) => {
    const text = await metrics.metrics();
    response.writeHead(200, { "content-type": metrics.contentType }).end(text);
  });
}
