import {
  and,
  countDistinct,
  desc,
  eq,
  gte,
  inArray,
  isNotNull,
  notExists,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Db } from "./database.js";
import { approvals, checks, citations, docGaps } from "./schema/replies.js";
import { decodeStored } from "./stored-json.js";

const TOP = 5;

/** The checks that count: a workspace's recent ones, but none that drew on a hidden doc. */
export interface FigureFilter {
  workspace: string;
  since: Date;
  /** Docs that are hidden now, which hides every check of theirs. */
  hiddenPaths: string[];
  /** Audiences that the viewer is outside, which hides the checks made while a doc had one. */
  hiddenAudiences: string[][];
}

export function within(
  db: Db,
  { workspace, since, hiddenPaths, hiddenAudiences }: FigureFilter,
): SQL | undefined {
  const hidden = alias(citations, "hidden");
  const wasHidden = hiddenAudiences.map(
    (groups) => sql`${hidden.audience}::jsonb = ${JSON.stringify(groups)}::text::jsonb`,
  );
  const isHidden = or(hiddenPaths.length > 0 ? inArray(hidden.path, hiddenPaths) : undefined, ...wasHidden);
  const drewOnHidden = db
    .select({ path: hidden.path })
    .from(hidden)
    .where(and(eq(hidden.checkId, checks.id), isHidden));
  return and(
    eq(checks.workspace, workspace),
    gte(checks.createdAt, since),
    isHidden && notExists(drewOnHidden),
  );
}

/** Each doc in scope, once for every audience that it had. */
export async function citedDocs(
  db: Db,
  scope: FigureFilter,
): Promise<{ path: string; audience: string[] }[]> {
  const rows = await db
    .selectDistinct({ path: citations.path, audience: sql<string>`${citations.audience}::text` })
    .from(citations)
    .innerJoin(checks, eq(checks.id, citations.checkId))
    .where(within(db, scope));
  return rows.map(({ path, audience }) => ({
    path,
    audience: decodeStored("audience", z.array(z.string()), audience),
  }));
}

export type ReplyCounts = Record<"checked" | "stopped" | "overrides" | "reviews" | "falseAlarms", number>;

/** A reply that was edited and rechecked counts once; each of its flags can be reviewed. */
export async function countReplies(db: Db, scope: FigureFilter): Promise<ReplyCounts> {
  const isHeld = sql`${checks.verdict} = 'HOLD'`;
  const isFalseAlarm = sql`${checks.feedback} = 'falseAlarm'`;
  const replies = db
    .select({
      caught: sql`bool_or(${isHeld}) and not bool_or(${isHeld} and ${isFalseAlarm} is true)`.as("caught"),
      overrides: sql`count(${approvals.overrideReason})`.as("overrides"),
      reviews: sql`count(${checks.feedback})`.as("reviews"),
      falseAlarms: sql`count(*) filter (where ${isFalseAlarm})`.as("false_alarms"),
    })
    .from(checks)
    .leftJoin(approvals, eq(approvals.checkId, checks.id))
    .where(and(within(db, scope), eq(checks.kind, "reply"), sql`${checks.verdict} <> 'UNAVAILABLE'`))
    .groupBy(checks.firstId)
    .as("replies");
  const total = (of: SQL.Aliased) => sql`coalesce(sum(${of}), 0)`.mapWith(Number);
  const [counts] = await db
    .select({
      checked: sql`count(*)`.mapWith(Number),
      stopped: sql`count(*) filter (where ${replies.caught} and ${replies.overrides} = 0)`.mapWith(Number),
      overrides: total(replies.overrides),
      reviews: total(replies.reviews),
      falseAlarms: total(replies.falseAlarms),
    })
    .from(replies);
  // An aggregate with no grouping always gives one row.
  return counts as ReplyCounts;
}

export function newestOverrides(
  db: Db,
  scope: FigureFilter,
  onlyBy?: string,
): Promise<{ checkId: string; at: Date; reason: string }[]> {
  return db
    .select({ checkId: checks.id, at: approvals.createdAt, reason: sql<string>`${approvals.overrideReason}` })
    .from(approvals)
    .innerJoin(checks, eq(checks.id, approvals.checkId))
    .where(
      and(
        within(db, scope),
        isNotNull(approvals.overrideReason),
        onlyBy ? eq(checks.asker, onlyBy) : undefined,
      ),
    )
    .orderBy(desc(approvals.createdAt))
    .limit(TOP);
}

export function holdsByDoc(
  db: Db,
  scope: FigureFilter,
): Promise<{ path: string; title: string; holds: number }[]> {
  const holds = countDistinct(checks.firstId);
  return db
    .select({ path: citations.path, title: sql<string>`max(${citations.title})`, holds })
    .from(citations)
    .innerJoin(checks, eq(checks.id, citations.checkId))
    .where(
      and(within(db, scope), citations.causedHold, sql`${checks.feedback} is distinct from 'falseAlarm'`),
    )
    .groupBy(citations.path)
    .orderBy(desc(holds), citations.path)
    .limit(TOP);
}

export function commonestGaps(db: Db, scope: FigureFilter): Promise<{ question: string; times: number }[]> {
  const times = countDistinct(checks.firstId);
  return db
    .select({ question: sql<string>`min(${docGaps.question})`, times })
    .from(docGaps)
    .innerJoin(checks, eq(checks.id, docGaps.checkId))
    .where(within(db, scope))
    .groupBy(sql`lower(${docGaps.question})`)
    .orderBy(desc(times), sql`max(${checks.createdAt}) desc`)
    .limit(TOP);
}
