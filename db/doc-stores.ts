import { eq, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { docStores } from "./schema/docs.js";

export type DocStoreRow = typeof docStores.$inferSelect;

export async function docStoreOf(db: Db, workspace: string): Promise<DocStoreRow> {
  const [row] = await db.select().from(docStores).where(eq(docStores.workspace, workspace));
  return row ?? { workspace, revision: 0, departedOwners: [], announcementChannels: [] };
}

export async function workspacesWithDocs(db: Db): Promise<string[]> {
  const rows = await db.select({ workspace: docStores.workspace }).from(docStores);
  return rows.map((row) => row.workspace);
}

/**
 * Every change to a workspace's docs goes through here. Taking the next revision locks the doc store's row,
 * so changes are made one at a time and become visible in the order of their revisions.
 */
export function changeDocs<T>(
  db: Db,
  workspace: string,
  change: (tx: Db, revision: number) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    const [row] = await tx
      .insert(docStores)
      .values({ workspace, revision: 1 })
      .onConflictDoUpdate({ target: docStores.workspace, set: { revision: sql`${docStores.revision} + 1` } })
      .returning({ revision: docStores.revision });
    return change(tx, row?.revision ?? 1);
  });
}

export async function updateDocStore(
  db: Db,
  workspace: string,
  values: Partial<Pick<DocStoreRow, "departedOwners" | "announcementChannels">>,
): Promise<void> {
  await changeDocs(db, workspace, (tx) =>
    tx.update(docStores).set(values).where(eq(docStores.workspace, workspace)),
  );
}
