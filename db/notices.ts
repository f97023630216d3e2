import { and, eq } from "drizzle-orm";
import type { Db } from "./database.js";
import { notices } from "./schema/fixes.js";

export type NoticeRow = typeof notices.$inferSelect;

export async function insertNotice(db: Db, row: NoticeRow): Promise<void> {
  await db.insert(notices).values(row).onConflictDoNothing();
}

export function listNotices(db: Db, workspace: string): Promise<NoticeRow[]> {
  return db.select().from(notices).where(eq(notices.workspace, workspace)).orderBy(notices.ts);
}

/** True for the one caller that deleted it. */
export async function deleteNotice(db: Db, { workspace, channel, ts }: NoticeRow): Promise<boolean> {
  const isIt = and(eq(notices.workspace, workspace), eq(notices.channel, channel), eq(notices.ts, ts));
  return (await db.delete(notices).where(isIt).returning({ ts: notices.ts })).length > 0;
}
