import { readdirSync, readFileSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { PGlite } from "@electric-sql/pglite";
import { drizzle as onPglite } from "drizzle-orm/pglite";
import { migrate } from "drizzle-orm/pglite/migrator";
import { drizzle as onPostgres } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { describe, expect, it } from "vitest";
import { openDatabase } from "../../db/database.js";
import { type TableRow, writeAllRows } from "../../db/transfer.js";
import { createVault } from "../../src/server/vault.js";
import { startTestApp } from "../support/app.js";
import { createServerDatabase } from "../support/database.js";
import { TEST_KEY } from "../support/oauth.js";
import { copyPreparedData } from "../support/prepared-data.js";
import { allRows } from "../support/rows.js";

const FIXTURES = "test/fixtures/stored-data";

/** Leaves the database as an earlier release did: its migrations, and its rows. */
async function fillAsItWas(storage: { url: string } | { folder: string }, scratch: string, file: string) {
  const [head, ...entries] = readFileSync(join(FIXTURES, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const rows: TableRow[] = entries.filter((entry) => entry.table);
  await cp("migrations", scratch, { recursive: true });
  const journalFile = join(scratch, "meta/_journal.json");
  const journal = JSON.parse(await readFile(journalFile, "utf8"));
  await writeFile(
    journalFile,
    JSON.stringify({ ...journal, entries: journal.entries.slice(0, head.migrations) }),
  );

  if ("folder" in storage) await copyPreparedData(storage.folder);
  const client =
    "url" in storage
      ? postgres(storage.url, { max: 1, onnotice: () => {} })
      : new PGlite(join(storage.folder, "database"));
  const db = client instanceof PGlite ? onPglite(client) : onPostgres(client);
  // Emptying a copy is seconds quicker than making a new database.
  if (client instanceof PGlite)
    await client.exec("drop schema public, drizzle, pgboss cascade; create schema public");
  await migrate(db, { migrationsFolder: scratch });
  await db.transaction((tx) => writeAllRows(tx, Readable.from(rows)));
  await (client instanceof PGlite ? client.close() : client.end());
  return rows.map(({ table, json }) => ({ table, row: JSON.parse(json) }));
}

describe.each(readdirSync(FIXTURES))("data stored by %s", (file) => {
  it("is whole after every later migration, and the bot runs on it", { timeout: 180_000 }, async () => {
    const server = await createServerDatabase();
    const t = await startTestApp({ env: { SURESEND_ENCRYPTION_KEY: TEST_KEY } });
    const folder = join(dirname(t.docsDir), "old");
    const storage = server ?? { folder };
    try {
      const before = await fillAsItWas(storage, `${folder}-migrations`, file);
      const upgraded = await openDatabase(storage);
      const after = await allRows(upgraded.db).finally(() => upgraded.close());
      // New columns may appear. A migration that reshapes a value should say so here.
      for (const { table, row } of before)
        expect(after).toContainEqual({ table, row: expect.objectContaining(row) });
      const sealed = after.flatMap(({ row }) => row.sealed ?? row.installation ?? []);
      expect(sealed.length).toBeGreaterThan(1);
      for (const text of sealed) expect(createVault(TEST_KEY).open(String(text))).toMatch(/^\{/);

      await t.restart({ DATABASE_URL: server?.url, SURESEND_DATA: folder, SURESEND_RETENTION_DAYS: "36500" });
      const agent = t.slack.as("agent");
      await agent.type("/check You can return the kettle within 45 days.");
      await agent.waitFor("30 days");
      const viewer = {
        workspace: t.slack.workspace.id,
        id: agent.id,
        via: "slack",
        groups: [],
        isAdmin: false,
      };
      for (const { row } of before.filter(({ table }) => table === "checks")) {
        expect((await t.app.replies.open(viewer, row.id))?.result?.verdict).toBe(row.verdict);
      }
    } finally {
      await t.stop();
      await server?.drop();
    }
  });
});
