import { and, eq } from "drizzle-orm";
import type { Db } from "./database.js";
import { syncStates } from "./schema/sources.js";

type SyncState = Omit<typeof syncStates.$inferSelect, "workspace" | "source">;

export async function cursorOf(db: Db, workspace: string, source: string): Promise<string | undefined> {
  const [row] = await db
    .select({ cursor: syncStates.cursor })
    .from(syncStates)
    .where(and(eq(syncStates.workspace, workspace), eq(syncStates.source, source)));
  return row?.cursor ?? undefined;
}

/** How far each running sync has come, by source. */
export async function progressOf(
  db: Db,
  workspace: string,
): Promise<Map<string, { done: number; total: number }>> {
  const rows = await db
    .select({ source: syncStates.source, done: syncStates.done, total: syncStates.total })
    .from(syncStates)
    .where(eq(syncStates.workspace, workspace));
  return new Map(
    rows.flatMap(({ source, done, total }) => (done && total ? [[source, { done, total }]] : [])),
  );
}

export async function updateSyncState(
  db: Db,
  workspace: string,
  source: string,
  values: Partial<SyncState>,
): Promise<void> {
  await db
    .insert(syncStates)
    .values({ workspace, source, ...values })
    .onConflictDoUpdate({ target: [syncStates.workspace, syncStates.source], set: values });
}

export async function forgetSyncState(db: Db, workspace: string, source: string): Promise<void> {
  await db.delete(syncStates).where(and(eq(syncStates.workspace, workspace), eq(syncStates.source, source)));
}
