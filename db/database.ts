import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** The database or a transaction. Inside a transaction, using the outer one deadlocks on PGlite. */
export type Db = PgDatabase<PgQueryResultHKT>;

/** A PostgreSQL server, or a data folder for the embedded database. "memory" is gone once closed. */
export type Storage = { url: string } | { folder: string } | "memory";

export interface Lease {
  /** False once another process may have taken it. */
  held(): Promise<boolean>;
  release(): Promise<void>;
}

export interface Database {
  kind: "postgres" | "pglite";
  db: Db;
  /** Runs several statements as one transaction. */
  script(text: string): Promise<void>;
  listen(channel: string, heard: (payload: string) => void): Promise<void>;
  /** A lock that one process holds until it lets go or dies. Undefined while another has it. */
  lease(name: string): Promise<Lease | undefined>;
  close(): Promise<void>;
}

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
