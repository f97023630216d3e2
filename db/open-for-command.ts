import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { InputError } from "../src/engine/input-error.js";
import { type Database, openDatabase, type Storage } from "./database.js";
import { reachHolder } from "./drivers/folder-lock.js";
import { proxyQueries } from "./drivers/query-proxy.js";

const TRIES = 100;

type CommandDatabase = Pick<Database, "db" | "close">;

/** The database for a short while, through the running server if that holds the embedded one. */
export async function openForCommand(storage: Storage): Promise<CommandDatabase> {
  if ("url" in storage) return openDatabase(storage);
  // The holder may be another command, which comes and goes between two steps here.
  for (let tries = 1; ; tries++) {
    try {
      return (await openThroughHolder(storage.folder)) ?? (await openDatabase(storage));
    } catch (error) {
      if (!(error instanceof InputError && error.code === "DATA_IN_USE") || tries === TRIES) throw error;
      await sleep(100);
    }
  }
}

async function openThroughHolder(folder: string): Promise<CommandDatabase | undefined> {
  const holder = await reachHolder(folder);
  if (!holder) return undefined;
  const proxied = { db: proxyQueries(holder), close: async () => void holder.destroy() };
  return proxied.db.execute(sql`select 1`).then(
    () => proxied,
    () => void holder.destroy(),
  );
}
