import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Db } from "../../db/database.js";
import { openForCommand } from "../../db/open-for-command.js";
import { listWorkspaces } from "../../db/workspaces.js";
import { InputError } from "../engine/input-error.js";
import { type Environment, loadEnvironment } from "../settings/environment.js";
import { readSettings, type Settings } from "../settings/settings.js";
import { storageOf, tryOutFolder } from "../settings/storage.js";

export interface BotData {
  db: Db;
  settings: Settings;
  /** The one that is named, else SURESEND_WORKSPACE, else the only one. */
  workspace(named?: string): Promise<string>;
}

/** Lends a command the bot's database, whether or not the bot is running. */
export async function withBotData<T>(
  use: (data: BotData) => Promise<T>,
  environment: Environment = loadEnvironment(),
): Promise<T> {
  const settings = whereTheDataIs(readSettings(environment));
  const { db, close } = await openForCommand(storageOf(settings.storage));
  try {
    return await use({
      db,
      settings,
      workspace: (named) => chooseWorkspace(db, named ?? settings.workspace),
    });
  } finally {
    await close();
  }
}

/** A mistyped folder must not get a new database. Someone who has only tried SureSend means the try-out's. */
function whereTheDataIs(settings: Settings): Settings {
  const { slack, storage } = settings;
  const hasData = (folder: string) => existsSync(join(folder, "database"));
  if (storage.databaseUrl || hasData(storage.dataFolder)) return settings;
  const dataFolder = tryOutFolder(storage);
  if (!slack && hasData(dataFolder)) {
    return { ...settings, workspace: undefined, storage: { ...storage, dataFolder } };
  }
  throw new InputError(
    "NO_DATA",
    `SureSend has no data in ${storage.dataFolder}. Start it once, or set SURESEND_DATA or DATABASE_URL to where its data is.`,
  );
}

async function chooseWorkspace(db: Db, named: string | undefined): Promise<string> {
  const known = await listWorkspaces(db);
  const [chosen, ...others] = known.filter(({ workspace }) => !named || workspace === named);
  if (chosen && others.length === 0) return chosen.workspace;
  if (known.length === 0) {
    throw new InputError(
      "NO_WORKSPACE",
      "SureSend is in no Slack workspace yet. Start it once, or install it in one.",
    );
  }
  const choices = known.map(({ workspace, name }) => `${workspace} (${name})`).join(", ");
  const cause = named ? `There is no workspace ${named}.` : "SureSend is in several workspaces.";
  throw new InputError(
    "NO_WORKSPACE",
    `${cause} Name one with --workspace or SURESEND_WORKSPACE: ${choices}.`,
  );
}
