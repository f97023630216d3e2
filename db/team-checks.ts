import { and, count, desc, eq, exists, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Verdict } from "../src/engine/result.js";
import { AGENT, type FigureFilter, within } from "./check-figures.js";
import type { CheckRow } from "./checks.js";
import type { Db } from "./database.js";
import { approvals, checks, citations, type sends } from "./schema/replies.js";

export interface TeamCheckRow
  extends Pick<CheckRow, "id" | "via" | "verdict" | "state" | "text" | "place" | "ticket" | "feedback"> {
  at: Date;
  agent: string;
  /** It corrects a reply that was already sent. */
  isFollowUp: boolean;
  /** The sent reply that it is about has been deleted. */
  isDeleted: boolean;
  /** What was approved, if anything. */
  which: "draft" | "suggestion" | null;
  overrideReason: string | null;
  /** Where SureSend sent it. */
  sentTo: typeof sends.$inferSelect.destination | null;
}

export interface CheckQuery {
  only?: Verdict | "sentAnyway" | "falseAlarm";
  /** A doc that they drew on. */
  path?: string;
  limit?: number;
  offset?: number;
}

const isFollowUp = sql<boolean>`(checks.via <> 'watch' and exists (
  select from watched_replies watched where watched.workspace = checks.workspace and watched.id = checks.first_id
))`;

const isDeleted = sql<boolean>`exists (
  select from watched_replies watched
  where watched.workspace = checks.workspace and watched.id = checks.first_id and watched.state = 'deleted'
)`;

/** A follow-up is only SureSend's offer until someone approves it. */
const isReply = and(
  eq(checks.kind, "reply"),
  sql`(not ${isFollowUp} or exists (select from approvals approved where approved.check_id = checks.id))`,
);

function matching(only: CheckQuery["only"]): SQL | undefined {
  if (only === "sentAnyway") return and(isNotNull(approvals.overrideReason), eq(checks.state, "finished"));
  return only === "falseAlarm" ? eq(checks.feedback, only) : only && eq(checks.verdict, only);
}

/** Newest first. */
export function listTeamChecks(
  db: Db,
  scope: FigureFilter,
  { only, path, limit, offset = 0 }: CheckQuery,
): Promise<TeamCheckRow[]> {
  const { id, via, verdict, state, text, place, ticket, feedback, createdAt: at } = checks;
  const { which, overrideReason } = approvals;
  const sentTo = sql<
    TeamCheckRow["sentTo"]
  >`(select destination from sends where check_id = ${id} and state = 'sent' limit 1)`;
  const cited = (doc: string): SQL =>
    exists(
      db
        .select({ path: citations.path })
        .from(citations)
        .where(and(eq(citations.checkId, id), eq(citations.path, doc))),
    );
  const query = db
    .select({
      id,
      at,
      agent: AGENT,
      isFollowUp,
      isDeleted,
      via,
      verdict,
      state,
      text,
      place,
      ticket,
      feedback,
      which,
      overrideReason,
      sentTo,
    })
    .from(checks)
    .leftJoin(approvals, eq(approvals.checkId, id))
    .where(and(within(db, scope), isReply, matching(only), path === undefined ? undefined : cited(path)))
    .orderBy(desc(at), desc(id))
    .offset(offset);
  return limit === undefined ? query : query.limit(limit);
}

/** Those with the most checks first. */
export async function listAgents(db: Db, scope: FigureFilter, limit: number): Promise<string[]> {
  const rows = await db
    .select({ agent: AGENT })
    .from(checks)
    .where(and(within(db, scope), isReply))
    .groupBy(sql`1`)
    .orderBy(desc(count()), sql`1`)
    .limit(limit);
  return rows.map(({ agent }) => agent);
}

/** Those that the most checks drew on first. */
export function listDocsDrawnOn(
  db: Db,
  scope: FigureFilter,
  limit: number,
): Promise<{ path: string; title: string }[]> {
  return db
    .select({ path: citations.path, title: sql<string>`max(${citations.title})` })
    .from(citations)
    .innerJoin(checks, eq(checks.id, citations.checkId))
    .where(and(within(db, scope), isReply))
    .groupBy(citations.path)
    .orderBy(desc(count()), citations.path)
    .limit(limit);
}
