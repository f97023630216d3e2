import { and, eq } from "drizzle-orm";
import type { Db } from "./database.js";
import { changeDocs } from "./doc-stores.js";
import { websites } from "./schema/sources.js";

export type WebsiteRow = typeof websites.$inferSelect;

export function websitesOf(db: Db, workspace: string): Promise<WebsiteRow[]> {
  return db.select().from(websites).where(eq(websites.workspace, workspace)).orderBy(websites.name);
}

export async function workspacesWithWebsites(db: Db): Promise<string[]> {
  const rows = await db.selectDistinct({ workspace: websites.workspace }).from(websites);
  return rows.map(({ workspace }) => workspace);
}

/** `vet` is shown the workspace's other websites, which cannot change meanwhile, and throws to refuse. */
export async function saveWebsite(
  db: Db,
  row: WebsiteRow,
  vet: (others: WebsiteRow[]) => void,
): Promise<void> {
  await changeDocs(db, row.workspace, async (tx) => {
    vet(await websitesOf(tx, row.workspace));
    await tx.insert(websites).values(row);
  });
}

export async function deleteWebsite(db: Db, workspace: string, name: string): Promise<void> {
  await changeDocs(db, workspace, (tx) =>
    tx.delete(websites).where(and(eq(websites.workspace, workspace), eq(websites.name, name))),
  );
}
