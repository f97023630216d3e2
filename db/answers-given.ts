import { and, desc, eq, gte, inArray, lte, sql } from "drizzle-orm";
import { type AnswersGiven, answersGivenIn } from "../src/engine/answers-given.js";
import { yieldToEventLoop } from "../src/util/event-loop.js";
import type { Db } from "./database.js";
import { answersGiven, approvals, checks, citations } from "./schema/replies.js";

const PAGE = 200;
const RECORDS_AT_ONCE = 20;

export interface ApprovedAnswers extends AnswersGiven {
  /** The check's. */
  id: string;
  asker: string;
  at: Date;
}

export interface ApprovalsCiting {
  workspace: string;
  path: string;
  since: Date;
  until: Date;
}

type Approved = Pick<typeof approvals.$inferSelect, "workspace" | "checkId" | "record">;

export async function saveAnswersGiven(db: Db, approved: Approved[]): Promise<Map<string, AnswersGiven>> {
  const rows = approved.map(({ workspace, checkId, record }) => ({
    workspace,
    checkId,
    given: answersGivenIn(record),
  }));
  if (rows.length > 0) await db.insert(answersGiven).values(rows).onConflictDoNothing();
  return new Map(rows.map(({ checkId, given }) => [checkId, given]));
}

/** What each approved reply that drew on a doc said, newest first. */
export async function* listAnswersGiven(
  db: Db,
  { workspace, path, since, until }: ApprovalsCiting,
): AsyncGenerator<ApprovedAnswers> {
  const { checkId: id, createdAt: at } = approvals;
  const wanted = and(
    eq(citations.workspace, workspace),
    eq(citations.path, path),
    gte(at, since),
    lte(at, until),
  );
  for (let last: { id: string; at: Date } | undefined; ; await yieldToEventLoop()) {
    const older = last && sql`(${at}, ${id}) < (${last.at.toISOString()}::timestamptz, ${last.id}::text)`;
    const page = await db
      .select({ id, at, asker: checks.asker, given: answersGiven.given })
      .from(approvals)
      .innerJoin(checks, eq(checks.id, id))
      .innerJoin(citations, eq(citations.checkId, id))
      .leftJoin(answersGiven, eq(answersGiven.checkId, id))
      .where(and(wanted, older))
      .orderBy(desc(at), desc(id))
      .limit(PAGE);
    const filled = await fillIn(
      db,
      page.flatMap((row) => (row.given ? [] : row.id)),
    );
    for (const { given, ...approval } of page) {
      const found = given ?? filled.get(approval.id);
      if (found) yield { ...approval, ...found };
    }
    if (page.length < PAGE) return;
    last = page.at(-1);
  }
}

/** An approval from 0.1.0 has only its whole record, which is read once. */
async function fillIn(db: Db, ids: string[]): Promise<Map<string, AnswersGiven>> {
  const filled = new Map<string, AnswersGiven>();
  for (let start = 0; start < ids.length; start += RECORDS_AT_ONCE) {
    const some = inArray(approvals.checkId, ids.slice(start, start + RECORDS_AT_ONCE));
    const saved = await saveAnswersGiven(db, await db.select().from(approvals).where(some));
    for (const [id, given] of saved) filled.set(id, given);
    await yieldToEventLoop();
  }
  return filled;
}
