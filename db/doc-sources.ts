import { and, eq } from "drizzle-orm";
import type { Db } from "./database.js";
import { changeDocs } from "./doc-stores.js";
import { docSections, docSources } from "./schema/docs.js";
import { forgetSyncState } from "./sync-states.js";

export type SourceRow = typeof docSources.$inferSelect;
export type SectionRow = typeof docSections.$inferSelect;

export function sourcesOf(db: Db, workspace: string): Promise<SourceRow[]> {
  return db.select().from(docSources).where(eq(docSources.workspace, workspace)).orderBy(docSources.name);
}

export async function updateSource(
  db: Db,
  workspace: string,
  name: string,
  values: Partial<Pick<SourceRow, "defaultOwner" | "syncedAt" | "failure" | "behind" | "skipped">>,
): Promise<void> {
  await changeDocs(db, workspace, (tx) =>
    tx
      .insert(docSources)
      .values({ workspace, name, ...values })
      .onConflictDoUpdate({ target: [docSources.workspace, docSources.name], set: values }),
  );
}

export async function forgetSource(db: Db, workspace: string, name: string): Promise<void> {
  await changeDocs(db, workspace, async (tx) => {
    await tx.delete(docSources).where(and(eq(docSources.workspace, workspace), eq(docSources.name, name)));
    await tx
      .delete(docSections)
      .where(and(eq(docSections.workspace, workspace), eq(docSections.source, name)));
    await forgetSyncState(tx, workspace, name);
  });
}

export function sectionsOf(db: Db, workspace: string): Promise<SectionRow[]> {
  return db
    .select()
    .from(docSections)
    .where(eq(docSections.workspace, workspace))
    .orderBy(docSections.source, docSections.name, docSections.id);
}

/** Without `audience`, a new section is left out and a known one keeps the audience that it has. */
export async function saveSection(db: Db, section: typeof docSections.$inferInsert): Promise<void> {
  const { name, audience } = section;
  await changeDocs(db, section.workspace, (tx) =>
    tx
      .insert(docSections)
      .values(section)
      .onConflictDoUpdate({
        target: [docSections.workspace, docSections.source, docSections.id],
        set: { name, audience },
      }),
  );
}
