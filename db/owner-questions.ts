import { and, eq, isNull, or } from "drizzle-orm";
import type { CheckKey } from "./checks.js";
import type { Db } from "./database.js";
import { ownerQuestions } from "./schema/replies.js";

export type OwnerQuestionRow = typeof ownerQuestions.$inferSelect;

const isAbout = ({ workspace, id }: CheckKey) =>
  and(eq(ownerQuestions.workspace, workspace), eq(ownerQuestions.checkId, id));

/** A check asks once: a second question is dropped. */
export async function insertOwnerQuestion(db: Db, row: typeof ownerQuestions.$inferInsert): Promise<void> {
  await db.insert(ownerQuestions).values(row).onConflictDoNothing();
}

export async function findOwnerQuestion(db: Db, key: CheckKey): Promise<OwnerQuestionRow | undefined> {
  const [row] = await db.select().from(ownerQuestions).where(isAbout(key));
  return row;
}

/** Undefined unless it was put to this owner and no other request has answered it. */
export async function answerOwnerQuestion(
  db: Db,
  key: CheckKey,
  { owner, answer, request }: { owner: string; answer: string; request: string },
): Promise<OwnerQuestionRow | undefined> {
  const isOurs = or(isNull(ownerQuestions.answerRequest), eq(ownerQuestions.answerRequest, request));
  const [row] = await db
    .update(ownerQuestions)
    .set({ answer, answerRequest: request })
    .where(and(isAbout(key), eq(ownerQuestions.owner, owner), isOurs))
    .returning();
  return row;
}
