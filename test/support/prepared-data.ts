import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { openDatabase } from "../../db/database.js";
import { JobStore } from "../../db/job-store.js";
import { packaged } from "../../db/package-root.js";

const CACHE = packaged("node_modules/.cache/suresend");

let prepared: Promise<string> | undefined;

/** Makes `folder` a migrated data folder with no rows. PGlite takes seconds to make one from nothing. */
export async function copyPreparedData(folder: string) {
  prepared ??= findOrPrepare();
  cpSync(await prepared, folder, { recursive: true });
}

/** Changes with the migrations, and with the versions of PGlite and pg-boss. */
function fingerprint() {
  const migrations = readdirSync(packaged("migrations")).filter((name) => name.endsWith(".sql"));
  const hash = createHash("sha256");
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
  const database = await openDatabase({ folder });
  const jobs = new JobStore(database, console.error);
  await jobs.open();
  await jobs.close();
  await database.close();
}
