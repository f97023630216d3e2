import { and, eq, lt, lte, sql } from "drizzle-orm";
import type { Db } from "./database.js";
import { modelSpend, rateWindows } from "./schema/allowance.js";

const WINDOW_MS = 60_000;

export type BudgetKey = Pick<typeof modelSpend.$inferSelect, "workspace" | "day" | "via">;

/** Counts a request in the asker's current minute, which starts with their first request. */
export async function countRequest(
  db: Db,
  workspace: string,
  asker: string,
  now: Date,
): Promise<{ requests: number; endsAt: Date }> {
  const fresh = { requests: 1, endsAt: new Date(now.getTime() + WINDOW_MS) };
  const over = lte(rateWindows.endsAt, now);
  const [window] = await db
    .insert(rateWindows)
    .values({ workspace, asker, ...fresh })
    .onConflictDoUpdate({
      target: [rateWindows.workspace, rateWindows.asker],
      set: {
        requests: sql`case when ${over} then 1 else ${rateWindows.requests} + 1 end`,
        endsAt: sql`case when ${over} then excluded.ends_at else ${rateWindows.endsAt} end`,
      },
    })
    .returning();
  return window ?? fresh;
}

/** Adds a call unless the limit is reached. One statement decides, so replicas cannot both slip under it. */
export async function chargeCall(db: Db, budget: BudgetKey, tokens: number, limit: number): Promise<boolean> {
  if (limit <= 0) return false;
  const charged = await db
    .insert(modelSpend)
    .values({ ...budget, tokens, calls: 1 })
    .onConflictDoUpdate({
      target: [modelSpend.workspace, modelSpend.day, modelSpend.via],
      set: { tokens: sql`${modelSpend.tokens} + excluded.tokens`, calls: sql`${modelSpend.calls} + 1` },
      setWhere: lt(modelSpend.tokens, limit),
    })
    .returning({ calls: modelSpend.calls });
  return charged.length > 0;
}

/** Resolves with the day's total. */
export async function correctCharge(
  db: Db,
  { workspace, day, via }: BudgetKey,
  change: number,
): Promise<number> {
  const [spend] = await db
    .update(modelSpend)
    .set({ tokens: sql`${modelSpend.tokens} + ${change}::bigint` })
    .where(and(eq(modelSpend.workspace, workspace), eq(modelSpend.day, day), eq(modelSpend.via, via)))
    .returning({ tokens: modelSpend.tokens });
  return spend?.tokens ?? 0;
}

export function spendOn(db: Db, workspace: string, day: string): Promise<(typeof modelSpend.$inferSelect)[]> {
  return db
    .select()
    .from(modelSpend)
    .where(and(eq(modelSpend.workspace, workspace), eq(modelSpend.day, day)));
}

export async function deleteSpendBefore(db: Db, day: string): Promise<void> {
  await db.delete(modelSpend).where(lt(modelSpend.day, day));
}

export async function deleteEndedWindows(db: Db, now: Date): Promise<void> {
  await db.delete(rateWindows).where(lt(rateWindows.endsAt, now));
}
