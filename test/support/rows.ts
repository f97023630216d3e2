import { sql } from "drizzle-orm";
import type { Db } from "../../db/database.js";
import { readAllRows } from "../../db/transfer.js";

/** Everything that is stored, by table, in a steady order. */
export function allRows(db: Db) {
  return db.transaction(async (tx) => {
    const rows: { table: string; row: Record<string, unknown> }[] = [];
    await tx.execute(sql`set local time zone 'UTC'`);
    for await (const { table, json } of readAllRows(tx)) rows.push({ table, row: JSON.parse(json) });
    return rows.sort((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  });
}
