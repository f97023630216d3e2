import { and, eq, isNotNull, lt, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { requests } from "./schema/replies.js";

export type RequestRow = typeof requests.$inferSelect;

/** False for a repeat. */
export async function insertRequest(tx: Db, row: Omit<RequestRow, "runs">): Promise<boolean> {
  const added = await tx.insert(requests).values(row).onConflictDoNothing().returning({ id: requests.id });
  return added.length > 0;
}

/** Counts a run. Undefined once the request is finished. */
export async function startRequest(db: Db, id: string): Promise<RequestRow | undefined> {
  const [row] = await db
    .update(requests)
    .set({ runs: sql`${requests.runs} + 1` })
    .where(and(eq(requests.id, id), isNotNull(requests.sealed)))
    .returning();
  return row;
}

export async function finishRequest(db: Db, id: string): Promise<void> {
  await db.update(requests).set({ sealed: null }).where(eq(requests.id, id));
}

export async function deleteRequestsBefore(db: Db, before: Date): Promise<void> {
  await db.delete(requests).where(lt(requests.createdAt, before));
}
