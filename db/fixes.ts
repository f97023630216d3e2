import { and, arrayContains, countDistinct, desc, eq, inArray, isNotNull, not, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { type FixState, fixes } from "./schema/fixes.js";
import { checks } from "./schema/replies.js";

export type FixRow = typeof fixes.$inferSelect;
export type FixKey = Pick<FixRow, "workspace" | "id">;

const isFix = ({ workspace, id }: FixKey) => and(eq(fixes.workspace, workspace), eq(fixes.id, id));

/** False when it is already there. */
export async function insertFix(db: Db, row: FixRow): Promise<boolean> {
  return (await db.insert(fixes).values(row).onConflictDoNothing().returning({ id: fixes.id })).length > 0;
}

export async function findFix(db: Db, key: FixKey): Promise<FixRow | undefined> {
  const [row] = await db.select().from(fixes).where(isFix(key));
  return row;
}

/** Those that misled the most replies first. */
export function listFixes(db: Db, workspace: string, states: FixState[]): Promise<FixRow[]> {
  return db
    .select()
    .from(fixes)
    .where(and(eq(fixes.workspace, workspace), inArray(fixes.state, states)))
    .orderBy(desc(fixes.misled), desc(fixes.createdAt));
}

export function listFixesWithCards(db: Db, workspace: string): Promise<FixRow[]> {
  return db
    .select()
    .from(fixes)
    .where(and(eq(fixes.workspace, workspace), isNotNull(fixes.card)));
}

/** Of all who read the same revision, one gets the new row. */
export async function reviseFix(db: Db, read: FixRow, change: Partial<FixRow>): Promise<FixRow | undefined> {
  const [row] = await db
    .update(fixes)
    .set({ ...change, revision: read.revision + 1 })
    .where(and(isFix(read), eq(fixes.revision, read.revision)))
    .returning();
  return row;
}

/** For what does not alter the fix itself. */
export async function noteOnFix(
  db: Db,
  key: FixKey,
  change: Partial<Pick<FixRow, "card" | "misled">>,
): Promise<void> {
  await db.update(fixes).set(change).where(isFix(key));
}

export async function addAsker(db: Db, key: FixKey, asker: string): Promise<void> {
  await db
    .update(fixes)
    .set({ askers: sql`array_append(${fixes.askers}, ${asker}::text)` })
    .where(and(isFix(key), not(arrayContains(fixes.askers, [asker]))));
}

/** A reply that was edited and checked again counts once. */
export async function countReplies(db: Db, workspace: string, checkIds: string[]): Promise<number> {
  if (checkIds.length === 0) return 0;
  const [row] = await db
    .select({ replies: countDistinct(checks.firstId) })
    .from(checks)
    .where(and(eq(checks.workspace, workspace), inArray(checks.id, checkIds)));
  return row?.replies ?? 0;
}
