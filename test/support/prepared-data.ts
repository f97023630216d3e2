import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { openDatabase, rowsOf } from "../../db/database.js";
import { JobStore } from "../../db/job-store.js";
import { packaged } from "../../db/package-root.js";
import { startApp } from "../../src/app.js";
import { createLog } from "../../src/server/log.js";
import { readSettings } from "../../src/settings/settings.js";
import { settingsFor, startSlackSimulation } from "../../src/wiring/simulation.js";

const CACHE = packaged("node_modules/.cache/suresend");

let prepared: Promise<string> | undefined;

/** Makes `folder` a migrated data folder with no rows. PGlite takes seconds to make one from nothing. */
export async function copyPreparedData(folder: string) {
  prepared ??= findOrPrepare();
  cpSync(await prepared, folder, { recursive: true });
}

/** Changes with this file and the migrations, and with the versions of PGlite and pg-boss. */
function fingerprint() {
  const migrations = readdirSync(packaged("migrations")).filter((name) => name.endsWith(".sql"));
  const hash = createHash("sha256").update(readFileSync(new URL(import.meta.url)));
  for (const path of [...migrations.map((name) => `migrations/${name}`), "migrations/meta/_journal.json"])
    hash.update(readFileSync(packaged(path)));
  for (const name of ["@electric-sql/pglite", "pg-boss"])
    hash.update(readFileSync(packaged(`node_modules/${name}/package.json`)));
  return hash.digest("hex").slice(0, 16);
}

async function findOrPrepare() {
  const name = fingerprint();
  const folder = join(CACHE, name);
  if (existsSync(folder)) return folder;
  await mkdir(CACHE, { recursive: true });
  for (const outdated of readdirSync(CACHE).filter((other) => !other.startsWith(name)))
    await rm(join(CACHE, outdated), { recursive: true, force: true });

  // Two workers may both get here. Each works apart, and the first to finish gives its folder the name.
  const draft = await mkdtemp(`${folder}-`);
  try {
    await prepare(draft);
    await rename(draft, folder).catch((error) => existsSync(folder) || Promise.reject(error));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

async function prepare(folder: string) {
  await makeQueues(folder, []);
  await dropTemplates(folder);
  await makeQueues(folder, await queuesOfApp(folder));
}

/** They are never opened, and are two in five of the files to copy. */
async function dropTemplates(folder: string) {
  const database = await openDatabase({ folder });
  for (const name of ["template0", "template1"]) {
    await database.script(`alter database ${name} is_template false`);
    await database.script(`drop database ${name}`);
  }
  await database.close();
}

async function makeQueues(folder: string, names: string[]) {
  const database = await openDatabase({ folder });
  const jobs = new JobStore(database, console.error);
  await jobs.open(names);
  await jobs.close();
  await database.close();
}

/** Each queue is a table, and making them all would take every app a second. It is started on a copy to learn them. */
async function queuesOfApp(folder: string) {
  const copy = `${folder}-copy`;
  cpSync(folder, copy, { recursive: true });
  const slack = await startSlackSimulation({});
  try {
    const settings = readSettings({ ...settingsFor(slack), PORT: "0", SURESEND_DATA: copy });
    const app = await startApp(settings, { log: createLog("error") });
    const names = await app.server.database.db
      .execute(sql`select name from pgboss.queue`)
      .finally(() => app.stop());
    return rowsOf<{ name: string }>(names).map(({ name }) => name);
  } finally {
    await slack.stop();
    await rm(copy, { recursive: true, force: true });
  }
}
