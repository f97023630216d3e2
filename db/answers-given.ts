import { and, desc, eq, gte, inArray, isNotNull, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { type AnswersGiven, answersGivenIn } from "../src/engine/answers-given.js";
import { DAY_MS } from "../src/engine/units.js";
import { yieldToEventLoop } from "../src/util/event-loop.js";
import type { Db } from "./database.js";
import {
  answersGiven,
  approvals,
  checks,
  citations,
  type SlackThread,
  sends,
  type TicketRef,
} from "./schema/replies.js";

const PAGE = 200;
const RECORDS_AT_ONCE = 20;

export interface ApprovedAnswers extends AnswersGiven {
  /** The check's. */
  id: string;
  firstId: string;
  asker: string;
  at: Date;
  place: SlackThread | null;
  ticket: TicketRef | null;
  delivery: Delivery;
  citesDoc: boolean;
}

/** A reply that was only approved, or added as a note, may still have been pasted to the customer. */
export type Delivery = "sent" | "unknown" | "approved";

export type CorrectionState = "waiting" | "dismissed" | Delivery;

const isSend = (state: SQL): SQL =>
  sql`exists (select 1 from ${sends} s where s.check_id = ${checks}.id and s.destination <> 'note' and ${state})`;

const delivery = sql<Delivery>`case
  when ${isSend(sql`s.state = 'sent'`)} then 'sent'
  when ${isSend(sql`s.state <> 'failed'`)} then 'unknown'
  else 'approved' end`;

/** Before it could go out, the same reply was edited or rechecked, and approved again. */
const isSuperseded = sql`(${checks.state} = 'replaced' and ${delivery} = 'approved' and exists (
  select 1 from ${checks} later join ${approvals} a on a.check_id = later.id
  where later.workspace = ${checks.workspace} and later.asker = ${checks.asker}
    and later.created_at > ${checks.createdAt} and later.first_id = ${checks.firstId}))`;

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

/** What each approved reply said, newest first: those that drew on a doc, and those that did not pass. */
export async function* listAnswersGiven(
  db: Db,
  { workspace, path, since, until }: ApprovalsCiting,
): AsyncGenerator<ApprovedAnswers> {
  const { id, firstId, asker, place, ticket, createdAt: checkedAt } = checks;
  const at = approvals.createdAt;
  const citesDoc = isNotNull(citations.path).mapWith(Boolean);
  const wanted = and(
    eq(checks.workspace, workspace),
    or(citesDoc, ne(checks.verdict, "ALLOW")),
    // Checks are indexed by age, and none is approved more than a day later.
    gte(checkedAt, new Date(since.getTime() - DAY_MS)),
    gte(at, since),
    lte(at, until),
    sql`not ${isSuperseded}`,
  );
  for (let last: { id: string; checkedAt: Date } | undefined; ; await yieldToEventLoop()) {
    const older =
      last && sql`(${checkedAt}, ${id}) < (${last.checkedAt.toISOString()}::timestamptz, ${last.id}::text)`;
    const page = await db
      .select({
        id,
        firstId,
        asker,
        at,
        checkedAt,
        place,
        ticket,
        delivery,
        citesDoc,
        given: answersGiven.given,
      })
      .from(checks)
      .innerJoin(approvals, eq(approvals.checkId, id))
      .leftJoin(citations, and(eq(citations.checkId, id), eq(citations.path, path)))
      .leftJoin(answersGiven, eq(answersGiven.checkId, id))
      .where(and(wanted, older))
      .orderBy(desc(checkedAt), desc(id))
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

/** How the reply that began with the check `firstId` stands, after any edits. */
export async function correctionState(
  db: Db,
  workspace: string,
  asker: string,
  firstId: string,
): Promise<CorrectionState | undefined> {
  const [last] = await db
    .select({ state: checks.state, delivery })
    .from(checks)
    .where(and(eq(checks.workspace, workspace), eq(checks.asker, asker), eq(checks.firstId, firstId)))
    .orderBy(desc(checks.createdAt))
    .limit(1);
  if (last?.state === "open") return "waiting";
  return last?.state === "dismissed" ? "dismissed" : last?.delivery;
}
