import { and, desc, eq, gte, isNull, or } from "drizzle-orm";
import type { OwnerAnswer } from "../src/engine/owner-answers.js";
import type { CheckKey } from "./checks.js";
import type { Db } from "./database.js";
import { checks, ownerQuestions } from "./schema/replies.js";

export type OwnerQuestionRow = typeof ownerQuestions.$inferSelect;

const isAbout = ({ workspace, id }: CheckKey) =>
  and(eq(ownerQuestions.workspace, workspace), eq(ownerQuestions.checkId, id));

/** A check asks once: false for a second question, which is dropped. */
export async function insertOwnerQuestion(db: Db, row: typeof ownerQuestions.$inferInsert): Promise<boolean> {
  return (await db.insert(ownerQuestions).values(row).onConflictDoNothing().returning()).length > 0;
}

export async function findOwnerQuestion(db: Db, key: CheckKey): Promise<OwnerQuestionRow | undefined> {
  const [row] = await db.select().from(ownerQuestions).where(isAbout(key));
  return row;
}

/** False unless it was put to this owner and no other request has answered it. */
export async function answerOwnerQuestion(
  db: Db,
  key: CheckKey,
  owner: string,
  given: Pick<OwnerQuestionRow, "answer" | "answeredAt" | "ruling" | "isGeneral"> & { answerRequest: string },
): Promise<boolean> {
  const isOurs = or(
    isNull(ownerQuestions.answerRequest),
    eq(ownerQuestions.answerRequest, given.answerRequest),
  );
  const answered = await db
    .update(ownerQuestions)
    .set(given)
    .where(and(isAbout(key), eq(ownerQuestions.owner, owner), isOurs))
    .returning();
  return answered.length > 0;
}

/** The answers that hold for an agent, newest first. `reply` is the id of a reply's first check. */
export async function listOwnerAnswers(
  db: Db,
  asker: { workspace: string; id: string },
  { since, reply }: { since: Date; reply?: string },
): Promise<OwnerAnswer[]> {
  const rows = await db
    .select({ ruling: ownerQuestions.ruling })
    .from(ownerQuestions)
    .innerJoin(checks, eq(checks.id, ownerQuestions.checkId))
    .where(
      and(
        eq(checks.workspace, asker.workspace),
        eq(checks.asker, asker.id),
        gte(ownerQuestions.answeredAt, since),
        or(eq(ownerQuestions.isGeneral, true), reply ? eq(checks.firstId, reply) : undefined),
      ),
    )
    .orderBy(desc(ownerQuestions.answeredAt));
  return rows.flatMap(({ ruling }) => ruling ?? []);
}
