import { randomBytes } from "node:crypto";
import postgres from "postgres";
import { type Database, openDatabase } from "../../db/database.js";
import { SharedDatabase } from "./shared-database.js";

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

/** An empty, migrated database: on the test server if there is one, else PGlite. */
export async function openTestDatabase(): Promise<Database> {
  const onServer = await createServerDatabase();
  if (!onServer) return openEmbedded();
  const database = await openDatabase({ url: onServer.url });
  return { ...database, close: () => database.close().then(onServer.drop) };
}

async function openEmbedded(): Promise<Database> {
  const shared = await SharedDatabase.borrow();
  const database = await shared.connect();
  return { ...database, close: () => database.close().then(() => shared.giveBack()) };
}
