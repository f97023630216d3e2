import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import type { Database } from "../database.js";
import { packaged } from "../package-root.js";
import { lockFolder } from "./folder-lock.js";
import { hostVisit } from "./pglite-visit.js";

export async function openPglite(client = new PGlite()): Promise<Database> {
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
  try {
    const client = new PGlite(join(folder, "database"));
    const opening = openPglite(client);
    lock.server.on("connection", (socket) => {
      opening.then(() => hostVisit(client, socket)).catch(() => socket.destroy());
    });
    const database = await opening;
    return { ...database, close: () => database.close().finally(lock.release) };
  } catch (error) {
    await lock.release();
    throw error;
  }
}
