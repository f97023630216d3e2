import { and, eq, isNotNull, isNull, lt, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { folderTasks as errands } from "./schema/docs.js";

export async function leaveTask(db: Db, workspace: string, id: string, errand: object): Promise<void> {
  await db.delete(errands).where(lt(errands.askedAt, sql`now() - interval '1 day'`));
  await db.insert(errands).values({ id, workspace, errand });
}

/** Includes those that an earlier watcher took and never answered. */
export async function takeTasks(db: Db, workspace: string): Promise<{ id: string; errand: unknown }[]> {
  const rows = await db
    .update(errands)
    .set({ taken: true })
    .where(and(eq(errands.workspace, workspace), isNull(errands.answer)))
    .returning();
  return rows.sort((a, b) => a.askedAt.getTime() - b.askedAt.getTime());
}

export async function answerTask(db: Db, id: string, answer: object): Promise<void> {
  await db.update(errands).set({ answer }).where(eq(errands.id, id));
}

/** Undefined until there is one. It can be collected once. */
export async function collectAnswer(db: Db, id: string): Promise<unknown> {
  const [row] = await db
    .delete(errands)
    .where(and(eq(errands.id, id), isNotNull(errands.answer)))
    .returning({ answer: errands.answer });
  return row?.answer;
}

/** False when the watcher has already begun. */
export async function withdrawTask(db: Db, id: string): Promise<boolean> {
  const rows = await db
    .delete(errands)
    .where(and(eq(errands.id, id), eq(errands.taken, false)))
    .returning({ id: errands.id });
  return rows.length > 0;
}
