import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { drizzle } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import type { Database } from "../database.js";
import { packaged } from "../package-root.js";
import { lockFolder } from "./folder-lock.js";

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
    const database = await openPglite(new PGlite(join(folder, "database")));
    return { ...database, close: () => database.close().finally(lock.release) };
  } catch (error) {
    await lock.release();
    throw error;
  }
}
