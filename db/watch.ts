import { and, eq, notInArray, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { watchedSources, watchSettings } from "./schema/watch.js";

export type WatchSettingsRow = typeof watchSettings.$inferSelect;
export type WatchedSource = typeof watchedSources.$inferSelect;
export type SourceKey = Pick<WatchedSource, "workspace" | "name">;

const isSource = ({ workspace, name }: SourceKey) =>
  and(eq(watchedSources.workspace, workspace), eq(watchedSources.name, name));

export async function findWatchSettings(db: Db, workspace: string): Promise<WatchSettingsRow> {
  const [row] = await db.select().from(watchSettings).where(eq(watchSettings.workspace, workspace));
  return row ?? { workspace, mode: "quiet", aiReviewer: null };
}

export async function saveWatchSettings(db: Db, row: WatchSettingsRow): Promise<void> {
  await db
    .insert(watchSettings)
    .values(row)
    .onConflictDoUpdate({ target: watchSettings.workspace, set: row });
}

/** Every workspace's, when none is given. */
export function listWatchedSources(db: Db, workspace?: string): Promise<WatchedSource[]> {
  return db
    .select()
    .from(watchedSources)
    .where(workspace === undefined ? undefined : eq(watchedSources.workspace, workspace))
    .orderBy(watchedSources.kind, watchedSources.name);
}

export async function findWatchedSource(db: Db, key: SourceKey): Promise<WatchedSource | undefined> {
  const [row] = await db.select().from(watchedSources).where(isSource(key));
  return row;
}

/** Those that were watched already keep their cursors. */
export async function replaceWatchedSources(
  tx: Db,
  workspace: string,
  sources: Pick<WatchedSource, "name" | "kind">[],
  since: Date,
): Promise<void> {
  const names = sources.map(({ name }) => name);
  await tx
    .delete(watchedSources)
    .where(and(eq(watchedSources.workspace, workspace), notInArray(watchedSources.name, names)));
  if (sources.length === 0) return;
  const rows = sources.map((source) => ({ ...source, workspace, since, cursor: since }));
  await tx.insert(watchedSources).values(rows).onConflictDoNothing();
}

/** It only moves forward, whichever of two polls ends last. */
export async function moveCursor(db: Db, key: SourceKey, to: Date): Promise<void> {
  await db
    .update(watchedSources)
    .set({ cursor: sql`greatest(${watchedSources.cursor}, ${to.toISOString()}::timestamptz)` })
    .where(isSource(key));
}

export async function updateWatchedSource(
  db: Db,
  key: SourceKey,
  change: Partial<Pick<WatchedSource, "lookBackCursor" | "lookBackUntil" | "failure">>,
): Promise<void> {
  await db.update(watchedSources).set(change).where(isSource(key));
}
