import type { Database } from "./drivers/driver.js";

export type { Database, Db, Lease } from "./drivers/driver.js";

/** A PostgreSQL server, or a data folder for the embedded database. */
export type Storage = { url: string } | { folder: string };

/** Opens the database and brings its tables up to date. */
export async function openDatabase(storage: Storage): Promise<Database> {
  if ("url" in storage) {
    const { openPostgres } = await import("./drivers/postgres.js");
    return openPostgres(storage.url);
  }
  const { openPgliteFolder } = await import("./drivers/pglite.js");
  return openPgliteFolder(storage.folder);
}

/** The rows of `db.execute`, which the two drivers wrap differently. */
export function rowsOf<Row>(result: unknown): Row[] {
  return Array.isArray(result) ? [...result] : (result as { rows: Row[] }).rows;
}
