import { eq, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { shelves } from "./schema/docs.js";

export type ShelfRow = typeof shelves.$inferSelect;

export async function shelfOf(db: Db, workspace: string): Promise<ShelfRow> {
  const [row] = await db.select().from(shelves).where(eq(shelves.workspace, workspace));
  return row ?? { workspace, revision: 0, departedOwners: [], announcementChannels: [] };
}

export async function workspacesWithDocs(db: Db): Promise<string[]> {
  const rows = await db.select({ workspace: shelves.workspace }).from(shelves);
  return rows.map((row) => row.workspace);
}

/**
 * Every change to a workspace's docs goes through here. Taking the next revision locks the shelf's row,
 * so changes are made one at a time and become visible in the order of their revisions.
 */
export function changeShelf<T>(
  db: Db,
  workspace: string,
  change: (tx: Db, revision: number) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    const [row] = await tx
      .insert(shelves)
      .values({ workspace, revision: 1 })
      .onConflictDoUpdate({ target: shelves.workspace, set: { revision: sql`${shelves.revision} + 1` } })
      .returning({ revision: shelves.revision });
    return change(tx, row?.revision ?? 1);
  });
}

export async function updateShelf(
  db: Db,
  workspace: string,
  values: Partial<Pick<ShelfRow, "departedOwners" | "announcementChannels">>,
): Promise<void> {
  await changeShelf(db, workspace, (tx) =>
    tx.update(shelves).set(values).where(eq(shelves.workspace, workspace)),
  );
}
