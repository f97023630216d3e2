import type { Database } from "./drivers/driver.js";

export type { Database, Db, Lease } from "./drivers/driver.js";

/** A PostgreSQL server, or a data folder for the embedded database. "memory" is gone once closed. */
export type Storage = { url: string } | { folder: string } | "memory";

/** Opens the database and brings its tables up to date. */
export async function openDatabase(storage: Storage): Promise<Database> {
  if (storage !== "memory" && "url" in storage) {
    const { openPostgres } = await import("./drivers/postgres.js");
    return openPostgres(storage.url);
  }
  const { openPglite, openPgliteFolder } = await import("./drivers/pglite.js");
  return storage === "memory" ? openPglite() : openPgliteFolder(storage.folder);
}

/** The rows of `db.execute`, which the two drivers wrap differently. */
export function rowsOf<Row>(result: unknown): Row[] {
  return Array.isArray(result) ? [...result] : (result as { rows: Row[] }).rows;
}
