import { join, resolve } from "node:path";
import type { Storage } from "../../db/database.js";
import type { Env } from "./env.js";

export interface StorageSettings {
  databaseUrl?: string;
  dataFolder: string;
  /** Without one, a key is made and kept in the data folder. */
  encryptionKey?: string;
}

const SHORTEST_KEY = 32;
export const HOW_TO_MAKE_A_KEY = "Make one with: openssl rand -hex 32";

export function readStorageSettings(env: Env): StorageSettings {
  const databaseUrl = env.text("DATABASE_URL");
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    env.problem("DATABASE_URL must look like postgres://user:password@host:5432/database.");
  }
  const encryptionKey = env.text("SURESEND_ENCRYPTION_KEY");
  if (encryptionKey && encryptionKey.length < SHORTEST_KEY) {
    env.problem(`SURESEND_ENCRYPTION_KEY must be ${SHORTEST_KEY} characters or more. ${HOW_TO_MAKE_A_KEY}`);
  }
  return { databaseUrl, encryptionKey, dataFolder: resolve(env.text("SURESEND_DATA") ?? ".suresend") };
}

export function storageOf({ databaseUrl, dataFolder }: StorageSettings): Storage {
  return databaseUrl ? { url: databaseUrl } : { folder: dataFolder };
}

/** The simulated Slack's data never mixes with a real workspace's. */
export function tryOutFolder({ dataFolder }: StorageSettings): string {
  return join(dataFolder, "try-out");
}
