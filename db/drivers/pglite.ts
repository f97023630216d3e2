import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { packaged } from "../package-root.js";
import type { Database } from "./driver.js";
import { lockFolder } from "./folder-lock.js";
import { PreparingPglite } from "./preparing-pglite.js";
import { serveQueries } from "./query-proxy.js";

const LAST_COMMAND_MS = 5000;
/** The default of 128 MB is zeroed at each start, and repeats what the system's own file cache holds. */
const START_PARAMS = [...PreparingPglite.defaultStartParams, "-c", "shared_buffers=32MB"];

async function openPglite(client: PGlite): Promise<Database> {
  const db = drizzle(client);
  await migrate(db, { migrationsFolder: packaged("migrations") });
  return {
    kind: "pglite",
    db,
    script: async (text) => void (await client.exec(text)),
    listen: async (channel, heard) => void (await client.listen(channel, heard)),
    // The folder's lock already makes this the only process.
    lease: async () => ({ held: async () => true, release: async () => {} }),
    close: () => client.close(),
  };
}

export async function openPgliteFolder(folder: string): Promise<Database> {
  const lock = await lockFolder(folder);
  const opening = openIn(folder);
  const sessions = new Set<Promise<unknown>>();
  let isClosing = false;
  lock.server.on("connection", (socket) => {
    if (isClosing) return void socket.destroy();
    const session = opening.then(({ client }) => serveQueries(client, socket)).catch(() => socket.destroy());
    sessions.add(session);
    void session.then(() => sessions.delete(session));
  });
  const { database } = await opening.catch(async (error) => {
    await lock.release();
    throw error;
  });
  return {
    ...database,
    async close() {
      isClosing = true;
      await Promise.race([Promise.all(sessions), sleep(LAST_COMMAND_MS, undefined, { ref: false })]);
      lock.closeConnections();
      await database.close().finally(lock.release);
    },
  };
}

async function openIn(folder: string): Promise<{ client: PGlite; database: Database }> {
  const files = join(folder, "database");
  // A first start that was cut short leaves files that can never be opened, and no data.
  const unfinished = join(folder, "database.unfinished");
  if (existsSync(unfinished)) await rm(files, { recursive: true, force: true });
  if (!existsSync(files)) await writeFile(unfinished, "");
  const client = new PreparingPglite(files, { startParams: START_PARAMS });
  const database = await openPglite(client);
  await rm(unfinished, { force: true });
  return { client, database };
}
