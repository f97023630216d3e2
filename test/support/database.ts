import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { type Database, openDatabase } from "../../db/database.js";
import { copyPreparedData } from "./prepared-data.js";

/** A new, empty database on the server that TEST_DATABASE_URL names, if it names one. */
export async function createServerDatabase(server = process.env.TEST_DATABASE_URL) {
  if (!server) return undefined;
  const name = `suresend_test_${randomBytes(6).toString("hex")}`;
  const run = async (statement: string) => {
    const admin = postgres(server, { max: 1, onnotice: () => {} });
    await admin.unsafe(statement).finally(() => admin.end());
  };
  await run(`create database ${name}`);
  const url = new URL(server);
  url.pathname = name;
  return { url: url.href, drop: () => run(`drop database ${name} with (force)`) };
}

/** A migrated database of its own: on the test server if there is one, else PGlite in a temporary folder. */
export async function openTestDatabase(): Promise<Database> {
  const onServer = await createServerDatabase();
  if (!onServer) return openTemporaryFolder();
  const database = await openDatabase({ url: onServer.url });
  return { ...database, close: () => database.close().then(onServer.drop) };
}

async function openTemporaryFolder(): Promise<Database> {
  const folder = await mkdtemp(join(tmpdir(), "suresend-test-"));
  await copyPreparedData(folder);
  const database = await openDatabase({ folder });
  return { ...database, close: () => database.close().then(() => rm(folder, { recursive: true })) };
}
