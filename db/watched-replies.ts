import { and, between, desc, eq, gte, inArray, isNull, lt, ne, notInArray, type SQL, sql } from "drizzle-orm";
import type { CheckKey } from "./checks.js";
import type { Db } from "./database.js";
import type { PostedCard } from "./schema/fixes.js";
import { approvals, checks, sends } from "./schema/replies.js";
import { watchedReplies } from "./schema/watch.js";

export type WatchedReply = typeof watchedReplies.$inferSelect;

const isReply = ({ workspace, id }: CheckKey) =>
  and(eq(watchedReplies.workspace, workspace), eq(watchedReplies.id, id));

export async function findWatchedReply(db: Db, key: CheckKey): Promise<WatchedReply | undefined> {
  const [row] = await db.select().from(watchedReplies).where(isReply(key));
  return row;
}

/** True for the one caller that brought a new reply, or a newer text of one. */
export async function takeWatchedReply(tx: Db, row: WatchedReply): Promise<boolean> {
  const { asOf, digest, sealed, mode, state, cause } = row;
  const taken = await tx
    .insert(watchedReplies)
    .values(row)
    .onConflictDoUpdate({
      target: [watchedReplies.workspace, watchedReplies.id],
      set: { asOf, digest, sealed, mode, state, cause, revision: sql`${watchedReplies.revision} + 1` },
      setWhere: and(
        ne(watchedReplies.digest, digest),
        sql`${watchedReplies.asOf} <= excluded.as_of`,
        ne(watchedReplies.state, "deleted"),
      ),
    })
    .returning({ id: watchedReplies.id });
  return taken.length > 0;
}

/** True for the one caller that moved it on from the state and text that it saw. */
export async function moveWatchedReply(
  db: Db,
  seen: Pick<WatchedReply, "workspace" | "id" | "state" | "digest">,
  change: Partial<WatchedReply>,
): Promise<boolean> {
  const moved = await db
    .update(watchedReplies)
    .set(change)
    .where(and(isReply(seen), eq(watchedReplies.state, seen.state), eq(watchedReplies.digest, seen.digest)))
    .returning({ id: watchedReplies.id });
  return moved.length > 0;
}

export async function markDeleted(tx: Db, key: CheckKey): Promise<boolean> {
  const marked = await tx
    .update(watchedReplies)
    .set({ state: "deleted", sealed: null })
    .where(and(isReply(key), ne(watchedReplies.state, "deleted")))
    .returning({ id: watchedReplies.id });
  return marked.length > 0;
}

/** Stands for a card that is being posted, or may have been. */
const UNCONFIRMED: PostedCard = { channel: "", ts: "" };

/** True for the one caller that may post its card. */
export async function claimCard(db: Db, key: CheckKey): Promise<boolean> {
  const claimed = await db
    .update(watchedReplies)
    .set({ card: UNCONFIRMED })
    .where(and(isReply(key), isNull(watchedReplies.card)))
    .returning({ id: watchedReplies.id });
  return claimed.length > 0;
}

export async function setCard(db: Db, key: CheckKey, card: PostedCard | null): Promise<void> {
  await db.update(watchedReplies).set({ card }).where(isReply(key));
}

/** Closes a watched reply's follow-ups that are not sent, and erases their private details. */
export async function dismissFollowUps(tx: Db, { workspace, id }: CheckKey): Promise<void> {
  await tx
    .update(checks)
    .set({ state: "dismissed", sealed: null })
    .where(
      and(
        eq(checks.workspace, workspace),
        eq(checks.firstId, id),
        ne(checks.via, "watch"),
        inArray(checks.state, ["open", "approved"]),
      ),
    );
}

/** The public replies that SureSend set out to send in that time, masked. */
export async function listPublicSends(db: Db, workspace: string, from: Date, to: Date) {
  return db
    .select({ ticket: checks.ticket, record: approvals.record })
    .from(sends)
    .innerJoin(checks, eq(checks.id, sends.checkId))
    .innerJoin(approvals, eq(approvals.checkId, sends.checkId))
    .where(
      and(
        eq(sends.workspace, workspace),
        eq(sends.destination, "public"),
        ne(sends.state, "failed"),
        between(sends.createdAt, from, to),
      ),
    );
}

export type WatchCounts = Record<"checked" | "flagged" | "unchecked" | "waiting", number>;

const sentSince = (workspace: string, since: Date) =>
  and(eq(watchedReplies.workspace, workspace), gte(watchedReplies.sentAt, since));

export async function countWatchedReplies(db: Db, workspace: string, since: Date): Promise<WatchCounts> {
  const { state, flaggedCheckId } = watchedReplies;
  const those = (condition: SQL) => sql`count(*) filter (where ${condition})`.mapWith(Number);
  const [counts] = await db
    .select({
      checked: those(eq(state, "checked")),
      flagged: those(sql`${state} = 'checked' and ${flaggedCheckId} is not null`),
      unchecked: those(eq(state, "unchecked")),
      waiting: those(eq(state, "waiting")),
    })
    .from(watchedReplies)
    .where(sentSince(workspace, since));
  // An aggregate with no grouping always gives one row.
  return counts as WatchCounts;
}

/** Those whose flag still stands, newest first. */
export function listFlagged(db: Db, workspace: string, since: Date, limit: number): Promise<WatchedReply[]> {
  const { state, checkId, flaggedCheckId, sentAt } = watchedReplies;
  return db
    .select()
    .from(watchedReplies)
    .where(and(sentSince(workspace, since), eq(state, "checked"), eq(checkId, flaggedCheckId)))
    .orderBy(desc(sentAt))
    .limit(limit);
}

/** Gives up the waiting replies of every source but these, and erases their text. */
export async function stopWaitingOutside(tx: Db, workspace: string, sources: string[]): Promise<void> {
  const { state, source } = watchedReplies;
  await tx
    .update(watchedReplies)
    .set({ state: "unchecked", cause: "failed", sealed: null })
    .where(and(eq(watchedReplies.workspace, workspace), eq(state, "waiting"), notInArray(source, sources)));
}

export async function deleteWatchedBefore(db: Db, before: Date): Promise<void> {
  // By its last edit too, or a poll that overlaps the last would take that edit for a new reply.
  await db
    .delete(watchedReplies)
    .where(and(lt(watchedReplies.createdAt, before), lt(watchedReplies.asOf, before)));
}
