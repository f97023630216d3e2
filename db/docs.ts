import { and, count, eq, getTableColumns, inArray, isNull, sql } from "drizzle-orm";
import { yieldToEventLoop } from "../src/util/event-loop.js";
import type { Db } from "./database.js";
import { docs, docVersions } from "./schema/docs.js";

export type DocRow = typeof docs.$inferSelect;
export type KnownDoc = Pick<DocRow, "path" | "origin" | "fingerprint" | "gone" | "bodyHash" | "revision"> & {
  id: string | null;
  title: string;
};

const ROWS_AT_ONCE = 100;

/** PGlite runs on the event loop, so much work goes in short statements with pauses between. */
export async function* slices<T>(items: T[]): AsyncGenerator<T[]> {
  for (let start = 0; start < items.length; start += ROWS_AT_ONCE) {
    if (start > 0) await yieldToEventLoop();
    yield items.slice(start, start + ROWS_AT_ONCE);
  }
}

export async function docsAt(db: Db, workspace: string, paths: string[]): Promise<DocRow[]> {
  const rows: DocRow[] = [];
  for await (const some of slices(paths)) {
    const wanted = and(eq(docs.workspace, workspace), inArray(docs.path, some));
    rows.push(...(await db.select().from(docs).where(wanted)));
  }
  return rows;
}

export async function docAt(db: Db, workspace: string, path: string): Promise<DocRow | undefined> {
  return (await docsAt(db, workspace, [path]))[0];
}

export async function docsFrom(
  db: Db,
  workspace: string,
  source: string,
  origins: string[],
): Promise<DocRow[]> {
  const rows: DocRow[] = [];
  for await (const some of slices(origins)) {
    const wanted = and(eq(docs.workspace, workspace), eq(docs.source, source), inArray(docs.origin, some));
    rows.push(...(await db.select().from(docs).where(wanted)));
  }
  return rows;
}

/** Just enough about each of a source's docs for a sync to tell what is new, changed, renamed or gone. */
export function knownDocs(db: Db, workspace: string, source: string): Promise<KnownDoc[]> {
  const { path, origin, fingerprint, gone, bodyHash, revision } = docs;
  return db
    .select({
      path,
      origin,
      fingerprint,
      gone,
      bodyHash,
      revision,
      id: sql<string | null>`${docs.meta}->>'id'`,
      title: sql<string>`${docs.meta}->>'title'`,
    })
    .from(docs)
    .where(and(eq(docs.workspace, workspace), eq(docs.source, source)));
}

/** As the docs name them, or as set in Slack. */
export async function ownersOfDocs(db: Db, workspace: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ owner: sql<string | null>`(${docs.meta} || ${docs.setInSlack})->>'owner'` })
    .from(docs)
    .where(and(eq(docs.workspace, workspace), eq(docs.gone, false)));
  return rows.flatMap(({ owner }) => owner ?? []);
}

export async function countDocs(db: Db, workspace: string): Promise<number> {
  const [row] = await db
    .select({ total: count() })
    .from(docs)
    .where(and(eq(docs.workspace, workspace), eq(docs.gone, false), isNull(docs.removedBy)));
  return row?.total ?? 0;
}

/** Rows changed after `revision`, or within it after `path`, oldest first and with their text. */
export function docsChangedAfter(
  db: Db,
  workspace: string,
  after: { revision: number; path?: string },
  limit: number,
): Promise<{ row: DocRow; text: string | null }[]> {
  const later =
    after.path === undefined
      ? sql`${docs.revision} > ${after.revision}`
      : sql`(${docs.revision}, ${docs.path}) > (${after.revision}::bigint, ${after.path}::text)`;
  const itsVersion = and(
    eq(docVersions.workspace, docs.workspace),
    eq(docVersions.path, docs.path),
    eq(docVersions.hash, docs.hash),
  );
  // A subquery, because without fresh statistics a join reads every version for each page.
  const text = db.select({ text: docVersions.text }).from(docVersions).where(itsVersion);
  return db
    .select({ row: docs, text: sql<string | null>`(${text})` })
    .from(docs)
    .where(and(eq(docs.workspace, workspace), later))
    .orderBy(docs.revision, docs.path)
    .limit(limit);
}

const EVERY_COLUMN = Object.fromEntries(
  Object.entries(getTableColumns(docs)).map(([key, column]) => [
    key,
    sql`excluded.${sql.identifier(column.name)}`,
  ]),
);

export async function saveDocs(tx: Db, rows: DocRow[]): Promise<void> {
  for await (const some of slices(rows)) {
    await tx
      .insert(docs)
      .values(some)
      .onConflictDoUpdate({ target: [docs.workspace, docs.path], set: EVERY_COLUMN });
  }
}

export async function versionText(
  db: Db,
  workspace: string,
  path: string,
  hash: string,
): Promise<string | undefined> {
  const [row] = await db
    .select({ text: docVersions.text })
    .from(docVersions)
    .where(and(eq(docVersions.workspace, workspace), eq(docVersions.path, path), eq(docVersions.hash, hash)));
  return row?.text;
}
