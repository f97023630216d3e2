import { and, eq, isNotNull, lt, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { errands } from "./schema/desk.js";

export type ErrandRow = typeof errands.$inferSelect;

/** False for a repeat. */
export async function insertErrand(tx: Db, row: Omit<ErrandRow, "runs">): Promise<boolean> {
  const added = await tx.insert(errands).values(row).onConflictDoNothing().returning({ id: errands.id });
  return added.length > 0;
}

/** Counts a run. Undefined once the errand is finished. */
export async function startErrand(db: Db, id: string): Promise<ErrandRow | undefined> {
  const [row] = await db
    .update(errands)
    .set({ runs: sql`${errands.runs} + 1` })
    .where(and(eq(errands.id, id), isNotNull(errands.sealed)))
    .returning();
  return row;
}

export async function finishErrand(db: Db, id: string): Promise<void> {
  await db.update(errands).set({ sealed: null }).where(eq(errands.id, id));
}

export async function deleteErrandsBefore(db: Db, before: Date): Promise<void> {
  await db.delete(errands).where(lt(errands.createdAt, before));
}
