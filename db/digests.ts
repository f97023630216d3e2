import { and, eq, isNotNull } from "drizzle-orm";
import type { Db } from "./database.js";
import { digests } from "./schema/digests.js";

export type DigestRow = typeof digests.$inferSelect;
type DigestKey = Pick<DigestRow, "workspace" | "week">;

const isDigest = ({ workspace, week }: DigestKey) =>
  and(eq(digests.workspace, workspace), eq(digests.week, week));

export async function hasDigest(db: Db, key: DigestKey): Promise<boolean> {
  return (await db.select({ week: digests.week }).from(digests).where(isDigest(key))).length > 0;
}

/** True for the one caller that may post it. */
export async function insertDigest(db: Db, row: DigestRow): Promise<boolean> {
  const added = await db.insert(digests).values(row).onConflictDoNothing().returning({ week: digests.week });
  return added.length > 0;
}

export async function deleteDigest(db: Db, key: DigestKey): Promise<void> {
  await db.delete(digests).where(isDigest(key));
}

export async function setDigestCard(db: Db, key: DigestKey, card: DigestRow["card"]): Promise<void> {
  await db.update(digests).set({ card }).where(isDigest(key));
}

export function listPostedDigests(db: Db, workspace: string): Promise<DigestRow[]> {
  return db
    .select()
    .from(digests)
    .where(and(eq(digests.workspace, workspace), isNotNull(digests.card)));
}
