import { and, eq, lt, notExists, or, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Db } from "./database.js";
import { changeDocs } from "./doc-stores.js";
import { slices } from "./docs.js";
import { docs, docVersions } from "./schema/docs.js";
import { fixes, notices } from "./schema/fixes.js";
import { citations } from "./schema/replies.js";

export type VersionRow = typeof docVersions.$inferInsert;
type VersionKey = Pick<VersionRow, "path" | "hash">;

export async function saveVersions(tx: Db, rows: VersionRow[]): Promise<void> {
  for await (const some of slices(rows)) await tx.insert(docVersions).values(some).onConflictDoNothing();
}

function among(workspace: string, keys: VersionKey[]): SQL | undefined {
  const each = keys.map(({ path, hash }) => and(eq(docVersions.path, path), eq(docVersions.hash, hash)));
  return and(eq(docVersions.workspace, workspace), or(...each));
}

/** Never shortens the time that a version already has. */
export async function keepVersionsUntil(
  tx: Db,
  workspace: string,
  keys: VersionKey[],
  until: Date,
): Promise<void> {
  const keepUntil = sql`greatest(${docVersions.keepUntil}, ${until.toISOString()}::timestamptz)`;
  for await (const some of slices(keys))
    await tx.update(docVersions).set({ keepUntil }).where(among(workspace, some));
}

/** Deletes the replaced versions whose time is up, unless a check, a fix or a notice cites them. */
export async function pruneVersions(db: Db, workspace: string, now: Date): Promise<void> {
  const { path, hash } = docVersions;
  const noRow = (table: PgTable, ...matches: SQL[]): SQL =>
    notExists(
      db
        .select({ one: sql`1` })
        .from(table)
        .where(and(...matches)),
    );
  // A hash is looked for anywhere in the row, so that no field that holds one can be forgotten.
  const noMention = (table: typeof fixes | typeof notices): SQL =>
    noRow(table, eq(table.workspace, workspace), sql`strpos(${table}::text, ${hash}) > 0`);
  const isUnused = and(
    lt(docVersions.keepUntil, now),
    noRow(
      docs,
      eq(docs.workspace, workspace),
      eq(docs.path, path),
      eq(docs.hash, hash),
      eq(docs.gone, false),
    ),
    noRow(citations, eq(citations.workspace, workspace), eq(citations.path, path), eq(citations.hash, hash)),
    noMention(fixes),
    noMention(notices),
  );
  const unused = await db
    .select({ path, hash })
    .from(docVersions)
    .where(and(eq(docVersions.workspace, workspace), isUnused));
  for await (const some of slices(unused)) {
    // Asked again in turn with other changes, since a doc may have gone back to that version.
    await changeDocs(db, workspace, (tx) =>
      tx.delete(docVersions).where(and(among(workspace, some), isUnused)),
    );
  }
}
