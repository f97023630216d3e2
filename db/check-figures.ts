import { and, countDistinct, desc, eq, gte, inArray, lt, notExists, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Db } from "./database.js";
import { checks, citations, docGaps } from "./schema/replies.js";
import { decodeStored } from "./stored-json.js";

const TOP = 5;

/** Stands before the name of an author who has no id in Slack. */
export const NAMED_ONLY = "name:";

/** The agent of a row of `watched_replies`. */
export const WATCHED_AUTHOR = sql.raw(`coalesce(author, '${NAMED_ONLY}' || author_name)`);

/** Who wrote a check's reply. After sending, its asker is only whoever hears of it. */
export const AGENT = sql<string>`coalesce((
  select ${WATCHED_AUTHOR} from watched_replies watched
  where checks.via = 'watch' and watched.workspace = checks.workspace and watched.id = checks.first_id
), checks.asker)`;

/** The checks that count: a workspace's recent ones, but none that drew on a hidden doc. */
export interface FigureFilter {
  workspace: string;
  since: Date;
  until?: Date;
  /** Only this agent's. */
  agent?: string;
  /** Docs that are hidden now, which hides every check of theirs. */
  hiddenPaths: string[];
  /** Audiences that the viewer is outside, which hides the checks made while a doc had one. */
  hiddenAudiences: string[][];
}

export function within(
  db: Db,
  { workspace, since, until, agent, hiddenPaths, hiddenAudiences }: FigureFilter,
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
    until && lt(checks.createdAt, until),
    agent === undefined ? undefined : eq(AGENT, agent),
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

/** A sent reply counts by its last flag alone, as among the wrong replies, and not once it is deleted. */
const STILL_COUNTS = sql`(checks.via <> 'watch' or exists (
  select from watched_replies watched
  where watched.workspace = checks.workspace and watched.id = checks.first_id
    and watched.flagged_check_id = checks.id and watched.state <> 'deleted'
))`;

export function holdsByDoc(
  db: Db,
  scope: FigureFilter,
  limit = TOP,
): Promise<{ path: string; title: string; holds: number }[]> {
  const holds = countDistinct(checks.firstId);
  return db
    .select({ path: citations.path, title: sql<string>`max(${citations.title})`, holds })
    .from(citations)
    .innerJoin(checks, eq(checks.id, citations.checkId))
    .where(
      and(
        within(db, scope),
        citations.causedHold,
        STILL_COUNTS,
        sql`${checks.feedback} is distinct from 'falseAlarm'`,
      ),
    )
    .groupBy(citations.path)
    .orderBy(desc(holds), citations.path)
    .limit(limit);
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
