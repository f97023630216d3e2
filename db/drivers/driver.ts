import type { PgDatabase, PgQueryResultHKT } from "drizzle-orm/pg-core";

/** The database or a transaction. Inside a transaction, using the outer one deadlocks on PGlite. */
export type Db = PgDatabase<PgQueryResultHKT>;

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
