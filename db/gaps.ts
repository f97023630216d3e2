import { and, countDistinct, desc, eq, inArray, sql } from "drizzle-orm";
import { type FigureFilter, within } from "./check-figures.js";
import type { CheckKey } from "./checks.js";
import type { Db } from "./database.js";
import { checks, gapStatements } from "./schema/replies.js";
import { storable } from "./storable.js";

export interface CountedGap {
  subject: string;
  /** As it was last worded. */
  statement: string;
  replies: number;
}

/** A reply that was edited and checked again counts once. */
const replies = countDistinct(checks.firstId);

export async function insertGaps(
  tx: Db,
  { workspace, id }: CheckKey,
  gaps: Omit<CountedGap, "replies">[],
): Promise<void> {
  const rows = gaps.map(({ subject, statement }) => ({
    workspace,
    checkId: id,
    subject,
    statement: storable(statement),
  }));
  if (rows.length > 0) await tx.insert(gapStatements).values(rows).onConflictDoNothing();
}

/** The most frequent first. */
export function listGaps(
  db: Db,
  scope: FigureFilter,
  { limit, subject }: { limit: number; subject?: string },
): Promise<CountedGap[]> {
  return db
    .select({
      subject: gapStatements.subject,
      statement: sql<string>`(array_agg(${gapStatements.statement} order by ${checks.createdAt} desc))[1]`,
      replies,
    })
    .from(gapStatements)
    .innerJoin(checks, eq(checks.id, gapStatements.checkId))
    .where(and(within(db, scope), subject === undefined ? undefined : eq(gapStatements.subject, subject)))
    .groupBy(gapStatements.subject)
    .orderBy(desc(replies), sql`max(${checks.createdAt}) desc`)
    .limit(limit);
}

export async function countRepliesOn(db: Db, scope: FigureFilter, subjects: string[]): Promise<number> {
  const [row] = await db
    .select({ replies })
    .from(gapStatements)
    .innerJoin(checks, eq(checks.id, gapStatements.checkId))
    .where(and(within(db, scope), inArray(gapStatements.subject, subjects)));
  return row?.replies ?? 0;
}
