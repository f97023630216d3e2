import { and, desc, eq, ne } from "drizzle-orm";
import { saveAnswersGiven } from "./answers-given.js";
import type { CheckKey } from "./checks.js";
import type { Db } from "./database.js";
import { approvals, sends } from "./schema/replies.js";

export type ApprovalRow = typeof approvals.$inferSelect;
export type SendRow = typeof sends.$inferSelect;

export async function insertApproval(tx: Db, row: ApprovalRow): Promise<void> {
  await tx.insert(approvals).values(row);
  await saveAnswersGiven(tx, [row]);
}

export async function findApproval(db: Db, { workspace, id }: CheckKey): Promise<ApprovalRow | undefined> {
  const [row] = await db
    .select()
    .from(approvals)
    .where(and(eq(approvals.workspace, workspace), eq(approvals.checkId, id)));
  return row;
}

export async function lastSend(db: Db, { workspace, id }: CheckKey): Promise<SendRow | undefined> {
  const [row] = await db
    .select()
    .from(sends)
    .where(and(eq(sends.workspace, workspace), eq(sends.checkId, id)))
    .orderBy(desc(sends.attempt))
    .limit(1);
  return row;
}

/** True for the one caller that may make this attempt. */
export async function insertSend(tx: Db, row: SendRow): Promise<boolean> {
  const added = await tx.insert(sends).values(row).onConflictDoNothing().returning({ at: sends.createdAt });
  return added.length > 0;
}

/** A send that is known to have arrived stays so, whatever a resumed run concludes. */
export async function endSend(tx: Db, { checkId, attempt, state, cause }: SendRow): Promise<void> {
  await tx
    .update(sends)
    .set({ state, cause })
    .where(and(eq(sends.checkId, checkId), eq(sends.attempt, attempt), ne(sends.state, "sent")));
}
