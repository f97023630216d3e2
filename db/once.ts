import { lte } from "drizzle-orm";
import type { Db } from "./database.js";
import { doneOnce } from "./schema/workspaces.js";

/** True for the one caller that gets the key, which is then taken until `until`. */
export async function claimOnce(db: Db, claim: typeof doneOnce.$inferInsert, now: Date): Promise<boolean> {
  const won = await db
    .insert(doneOnce)
    .values(claim)
    .onConflictDoUpdate({
      target: [doneOnce.workspace, doneOnce.key],
      set: { until: claim.until },
      setWhere: lte(doneOnce.until, now),
    })
    .returning({ key: doneOnce.key });
  return won.length > 0;
}

export async function dropLapsedClaims(db: Db, now: Date): Promise<void> {
  await db.delete(doneOnce).where(lte(doneOnce.until, now));
}
