import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Core } from "./core.js";
import type { HttpServer } from "./http-server.js";

const PATIENCE_MS = 2000;
const TEXT = { "content-type": "text/plain" };

export function serveHealth(
  { db, metrics }: Core,
  { probe }: HttpServer,
  slackIsConnected: () => boolean,
): void {
  probe("/healthz", (_, response) => void response.writeHead(200, TEXT).end("ok\n"));

  probe("/readyz", async (_, response) => {
    const answers = db.execute(sql`select 1`).then(
      () => true,
      () => false,
    );
    const database = await Promise.race([answers, sleep(PATIENCE_MS, false, { ref: false })]);
    const slack = slackIsConnected();
    response
      .writeHead(database && slack ? 200 : 503, { "content-type": "application/json" })
      .end(JSON.stringify({ database, slack }));
  });

  probe("/metrics", async (_, response) => {
    const text = await metrics.metrics();
    response.writeHead(200, { "content-type": metrics.contentType }).end(text);
  });
}
