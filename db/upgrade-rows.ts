import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import PgBoss from "pg-boss";
import { type NewJob, unfinishedJobs } from "./job-store.js";
import { packaged } from "./package-root.js";
import { readAllRows, type TableRow, writeAllRows } from "./transfer.js";

/**
 * Turns rows stored after the first `applied` migrations into today's, by running the later ones on them in a
 * temporary database. So an old export ends up as an upgraded database would. Jobs that they make go to `addJob`.
 */
export async function* upgradeRows(
  rows: AsyncIterable<TableRow>,
  applied: number,
  addJob: (job: NewJob) => Promise<void>,
): AsyncGenerator<TableRow> {
  const [{ PGlite }, { drizzle }] = await Promise.all([
    import("@electric-sql/pglite"),
    import("drizzle-orm/pglite"),
  ]);
  const migrations = readMigrationFiles({ migrationsFolder: packaged("migrations") }).map(({ sql }) =>
    sql.join("\n"),
  );
  const folder = await mkdtemp(join(tmpdir(), "suresend-import-"));
  const client = new PGlite(join(folder, "database"));
  const db = drizzle(client);
  try {
    await client.exec(PgBoss.getConstructionPlans());
    for (const migration of migrations.slice(0, applied)) await client.exec(migration);
    await db.transaction((tx) => writeAllRows(tx, rows));
    for (const migration of migrations.slice(applied)) await client.exec(migration);
    for (const job of await unfinishedJobs(db)) await addJob(job);
    // The cursors need a transaction, and one made by callback could not yield.
    await client.exec("begin read only");
    yield* readAllRows(db);
  } finally {
    await client.close().finally(() => rm(folder, { recursive: true, force: true }));
  }
}
