import { sql } from "drizzle-orm";
import { afterAll, expect, it } from "vitest";
import { rowsOf } from "../../db/database.js";
import { openTestDatabase } from "../support/database.js";

const database = await openTestDatabase();
const { db } = database;
await database.script("create table samples (n int primary key, words text)");
afterAll(() => database.script("drop table samples").finally(database.close));

const add = (to, n, words) => to.execute(sql`insert into samples values (${n}, ${words})`);
const wordsOf = async (n) => rowsOf(await db.execute(sql`select words from samples where n = ${n}`));

it("runs a statement again after it has failed, in a transaction or out of one", async () => {
  await add(db, 1, "Ça coûte $1 — l'été");
  await expect(add(db, 1, "twice")).rejects.toMatchObject({ cause: { code: "23505" } });
  await expect(add(db, "one", "no number")).rejects.toThrow();
  await expect(db.execute(sql`select nothing from samples`)).rejects.toMatchObject({
    cause: { code: "42703" },
  });
  const undone = db.transaction(async (tx) => {
    await add(tx, 2, "undone");
    await add(tx, 1, "twice");
  });
  await expect(undone).rejects.toThrow();
  await add(db, 2, null);
  expect([await wordsOf(1), await wordsOf(2)]).toEqual([
    [{ words: "Ça coûte $1 — l'été" }],
    [{ words: null }],
  ]);
});

it("keeps another caller's query out of a transaction that is undone", async () => {
  let beside: Promise<unknown> | undefined;
  const undone = db.transaction(async (tx) => {
    await add(tx, 3, "undone");
    beside = Promise.resolve(add(db, 4, "kept"));
    await add(tx, 5, "undone");
    throw new Error("no");
  });
  await expect(undone).rejects.toThrow("no");
  await beside;
  expect(await Promise.all([3, 4, 5].map(wordsOf))).toEqual([[], [{ words: "kept" }], []]);
});

it.runIf(database.kind === "pglite")(
  "lets go of old statements, even in the middle of a transaction",
  async () => {
    await db.transaction(async (tx) => {
      for (let n = 0; n < 2100; n++) await tx.execute(sql.raw(`select ${n}`));
      await add(tx, 6, "kept");
    });
    expect(rowsOf(await db.execute(sql`select name from pg_prepared_statements`)).length).toBeLessThan(2001);
    expect(await wordsOf(6)).toEqual([{ words: "kept" }]);
  },
);

it("runs a long batch twice", async () => {
  const numbers = Array.from({ length: 3000 }, (_, n) => n);
  const count = async () => rowsOf(await db.execute(sql`select count(*)::int as n where 2999 in ${numbers}`));
  expect([await count(), await count()]).toEqual([[{ n: 1 }], [{ n: 1 }]]);
});
