import { type Database, openDatabase, type Storage } from "./database.js";
import { reachHolder } from "./drivers/folder-lock.js";

/** The database for a short while, through the running server if that holds the embedded one. */
export async function borrowDatabase(storage: Storage): Promise<Pick<Database, "db" | "close">> {
  const holder = storage !== "memory" && "folder" in storage && (await reachHolder(storage.folder));
  if (!holder) return openDatabase(storage);
  const { visit } = await import("./drivers/pglite-visit.js");
  return { db: visit(holder), close: async () => void holder.destroy() };
}
