import { readdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { afterAll, beforeAll, expect, it } from "vitest";
import type { Database } from "../../db/database.js";
import { JobStore, unfinishedJobs } from "../../db/job-store.js";
import { createVault } from "../../src/server/vault.js";
import { importAll } from "../../src/workflows/transfer.js";
import { openTestDatabase } from "../support/database.js";
import { TEST_KEY } from "../support/oauth.js";
import { allRows } from "../support/rows.js";

const FIXTURES = "test/fixtures/stored-data";
const entriesOf = (file) =>
  readFileSync(`${FIXTURES}/${file}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

let database: Database;
let jobs: JobStore;
beforeAll(async () => {
  database = await openTestDatabase();
  jobs = new JobStore(database, () => {});
  await jobs.open();
  await jobs.close();
});
afterAll(() => database.close());

/** What the database holds after the import, which is then undone. */
async function imported(entries) {
  const addJob = (job, tx) => jobs.createQueue(job.name, tx).then(() => jobs.add(job, tx));
  const lines = Readable.from(entries.map((entry) => JSON.stringify(entry)));
  const held = {};
  await database.db
    .transaction(async (tx) => {
      await importAll(tx, { vault: createVault(TEST_KEY), addJob }, lines);
      throw Object.assign(held, { rows: await allRows(tx), jobs: await unfinishedJobs(tx) });
    })
    .catch((thrown) => thrown === held || Promise.reject(thrown));
  return held;
}

it.each(readdirSync(FIXTURES))("imports all of %s", { timeout: 60_000 }, async (file) => {
  const entries = entriesOf(file);
  const held = await imported(entries);
  const rows = entries.filter(({ table }) => table);
  expect(held.rows).toHaveLength(rows.length);
  for (const { table, json } of rows)
    expect(held.rows).toContainEqual({ table, row: expect.objectContaining(JSON.parse(json)) });
  expect(held.jobs.map(({ data }) => data)).toEqual(entries.flatMap(({ job }) => job?.data ?? []));
});

it("makes a job of each folder edit or sync that 0.1.0 left unanswered", { timeout: 60_000 }, async () => {
  const edit = { kind: "edit", edit: { path: "a.md", text: "Ça coûte $1." } };
  const sync = { kind: "sync", afresh: true };
  const rows = [
    { errand: edit, taken: true },
    { errand: sync, taken: false },
    { errand: sync, taken: true, answer: {} },
  ].map((row) => ({
    table: "folder_errands",
    json: JSON.stringify({ ...row, id: crypto.randomUUID(), workspace: "T1", asked_at: new Date() }),
  }));
  const held = await imported([entriesOf("0.1.0.jsonl")[0], ...rows, { entries: 3 }]);
  expect(held.jobs).toHaveLength(2);
  for (const job of [edit, sync])
    expect(held.jobs).toContainEqual(
      expect.objectContaining({ name: "docs.folder", data: { ...job, workspace: "T1" } }),
    );
});

it("refuses an export from a later version", async () => {
  const head = { ...entriesOf("0.1.0.jsonl")[0], suresend: "99.0.0", migrations: 999 };
  await expect(imported([head, { entries: 0 }])).rejects.toThrow("99.0.0, which is newer");
});
