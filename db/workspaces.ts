import { eq, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { workspaces } from "./schema/workspaces.js";
import { listTables } from "./tables.js";

export type WorkspaceRow = typeof workspaces.$inferSelect;

export async function saveWorkspace(db: Db, row: typeof workspaces.$inferInsert): Promise<void> {
  await db.insert(workspaces).values(row).onConflictDoUpdate({ target: workspaces.workspace, set: row });
}

export function listWorkspaces(db: Db): Promise<WorkspaceRow[]> {
  return db.select().from(workspaces).orderBy(workspaces.installedAt);
}

export async function findWorkspace(db: Db, workspace: string): Promise<WorkspaceRow | undefined> {
  const [row] = await db.select().from(workspaces).where(eq(workspaces.workspace, workspace));
  return row;
}

/** Deletes the workspace's rows from every table, and its jobs. */
export async function eraseWorkspace(db: Db, workspace: string): Promise<void> {
  await db.transaction(async (tx) => {
    // pg-boss deletes jobs only by id or by queue, and never from its archive on request.
    await tx.execute(sql`delete from pgboss.job where data->>'workspace' = ${workspace}`);
    await tx.execute(sql`delete from pgboss.archive where data->>'workspace' = ${workspace}`);
    for (const table of (await listTables(tx)).reverse()) {
      await tx.execute(sql`delete from ${sql.identifier(table)} where workspace = ${workspace}`);
    }
  });
}
