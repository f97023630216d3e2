import { and, arrayOverlaps, eq, inArray, lte } from "drizzle-orm";
import type { Db } from "./database.js";
import { type AdditionState, additions } from "./schema/additions.js";

export type AdditionRow = typeof additions.$inferSelect;
export type AdditionKey = Pick<AdditionRow, "workspace" | "id">;

const isAddition = ({ workspace, id }: AdditionKey) =>
  and(eq(additions.workspace, workspace), eq(additions.id, id));

/** False when it is already there. */
export async function insertAddition(db: Db, row: AdditionRow): Promise<boolean> {
  return (
    (await db.insert(additions).values(row).onConflictDoNothing().returning({ id: additions.id })).length > 0
  );
}

export async function findAddition(db: Db, key: AdditionKey): Promise<AdditionRow | undefined> {
  const [row] = await db.select().from(additions).where(isAddition(key));
  return row;
}

/** Oldest first. */
export function listAdditions(
  db: Db,
  workspace: string,
  { states, subjects }: { states?: AdditionState[]; subjects?: string[] } = {},
): Promise<AdditionRow[]> {
  return db
    .select()
    .from(additions)
    .where(
      and(
        eq(additions.workspace, workspace),
        states && inArray(additions.state, states),
        subjects && arrayOverlaps(additions.subjects, subjects),
      ),
    )
    .orderBy(additions.createdAt);
}

/** Of every workspace. */
export function listAdditionsDue(db: Db, today: string): Promise<AdditionRow[]> {
  return db
    .select()
    .from(additions)
    .where(and(eq(additions.state, "applied"), lte(additions.reviewOn, today)));
}

/** Of all who read the same revision, one gets the new row. */
export async function reviseAddition(
  db: Db,
  read: AdditionRow,
  change: Partial<AdditionRow>,
): Promise<AdditionRow | undefined> {
  const [row] = await db
    .update(additions)
    .set({ ...change, revision: read.revision + 1 })
    .where(and(isAddition(read), eq(additions.revision, read.revision)))
    .returning();
  return row;
}

export async function noteCard(db: Db, key: AdditionKey, card: AdditionRow["card"]): Promise<void> {
  await db.update(additions).set({ card }).where(isAddition(key));
}

type Repeat = Pick<AdditionRow, "askers" | "proposals" | "subjects">;

/** Notes that its gap was raised again, which does not alter the addition itself. */
export function noteRepeat(db: Db, key: AdditionKey, repeat: Repeat): Promise<void> {
  return db.transaction(async (tx) => {
    const [row] = await tx.select().from(additions).where(isAddition(key)).for("update");
    const both = (name: keyof Repeat): string[] => [...new Set([...(row?.[name] ?? []), ...repeat[name]])];
    await tx
      .update(additions)
      .set({ askers: both("askers"), proposals: both("proposals"), subjects: both("subjects") })
      .where(isAddition(key));
  });
}
