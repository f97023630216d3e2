import { and, eq, gt, lte, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { syncLeases } from "./schema/docs.js";

export type SyncLease = Omit<typeof syncLeases.$inferSelect, "until">;

export const LEASE_SECONDS = 20;

// By the database's clock, which every replica shares.
const NOW = sql`clock_timestamp()`;
const UNTIL = sql`${NOW} + make_interval(secs => ${LEASE_SECONDS})`;

const isHeld = ({ workspace, source, holder }: SyncLease) =>
  and(eq(syncLeases.workspace, workspace), eq(syncLeases.source, source), eq(syncLeases.holder, holder));

/** False while someone else holds it. */
export async function takeLease(db: Db, lease: SyncLease): Promise<boolean> {
  const taken = await db
    .insert(syncLeases)
    .values({ ...lease, until: UNTIL })
    .onConflictDoUpdate({
      target: [syncLeases.workspace, syncLeases.source],
      set: { holder: lease.holder, until: UNTIL },
      setWhere: lte(syncLeases.until, NOW),
    })
    .returning({ holder: syncLeases.holder });
  return taken.length > 0;
}

/** False once someone else has taken it. Within a transaction, nobody can until that ends. */
export async function renewLease(db: Db, lease: SyncLease): Promise<boolean> {
  const renewed = await db
    .update(syncLeases)
    .set({ until: UNTIL })
    .where(isHeld(lease))
    .returning({ holder: syncLeases.holder });
  return renewed.length > 0;
}

export async function releaseLease(db: Db, lease: SyncLease): Promise<void> {
  await db.delete(syncLeases).where(isHeld(lease));
}

/** Whoever holds it can store nothing more. */
export async function breakLease(db: Db, workspace: string, source: string): Promise<void> {
  await db.delete(syncLeases).where(and(eq(syncLeases.workspace, workspace), eq(syncLeases.source, source)));
}

export async function sourcesLeased(db: Db, workspace: string): Promise<string[]> {
  const rows = await db
    .select({ source: syncLeases.source })
    .from(syncLeases)
    .where(and(eq(syncLeases.workspace, workspace), gt(syncLeases.until, NOW)));
  return rows.map(({ source }) => source);
}
