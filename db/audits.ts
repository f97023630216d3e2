import { and, eq, isNotNull, lt, or } from "drizzle-orm";
import type { Db } from "./database.js";
import { audits, dismissedFindings } from "./schema/fixes.js";

export type AuditRow = typeof audits.$inferSelect;
export type AuditKey = Pick<AuditRow, "workspace" | "admin" | "id">;

const isAudit = ({ workspace, admin, id }: AuditKey) =>
  and(eq(audits.workspace, workspace), eq(audits.admin, admin), eq(audits.id, id));

/** Takes the place of the admin's last audit. False while that one runs and has moved since `stalled`. */
export async function beginAudit(db: Db, row: AuditRow, stalled: Date): Promise<boolean> {
  const begun = await db
    .insert(audits)
    .values(row)
    .onConflictDoUpdate({
      target: [audits.workspace, audits.admin],
      set: row,
      setWhere: or(isNotNull(audits.findings), lt(audits.updatedAt, stalled)),
    })
    .returning({ id: audits.id });
  return begun.length > 0;
}

export async function findAudit(db: Db, key: AuditKey): Promise<AuditRow | undefined> {
  const [row] = await db.select().from(audits).where(isAudit(key));
  return row;
}

export async function updateAudit(db: Db, key: AuditKey, change: Partial<AuditRow>): Promise<void> {
  await db.update(audits).set(change).where(isAudit(key));
}

export async function listDismissed(db: Db, workspace: string): Promise<Set<string>> {
  const rows = await db.select().from(dismissedFindings).where(eq(dismissedFindings.workspace, workspace));
  return new Set(rows.map(({ finding }) => finding));
}

export async function insertDismissed(db: Db, row: typeof dismissedFindings.$inferInsert): Promise<void> {
  await db.insert(dismissedFindings).values(row).onConflictDoNothing();
}

export async function deleteDismissed(db: Db, workspace: string, finding: string): Promise<void> {
  await db
    .delete(dismissedFindings)
    .where(and(eq(dismissedFindings.workspace, workspace), eq(dismissedFindings.finding, finding)));
}
