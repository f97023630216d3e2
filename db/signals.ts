import { sql } from "drizzle-orm";
import type { Db } from "./database.js";

/** Tells every replica that listens, once `db` commits. One that is reconnecting misses it. */
export async function signal(db: Db, channel: string, payload: string): Promise<void> {
  await db.execute(sql`select pg_notify(${channel}, ${payload})`);
}
