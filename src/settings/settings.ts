import { readConnectorSettings } from "./connectors.js";
import { readDocsSettings } from "./docs.js";
import { Env } from "./env.js";
import type { Environment } from "./environment.js";
import { readFixesSettings } from "./fixes.js";
import { readModelSettings } from "./models.js";
import { readReplySettings } from "./replies.js";
import { readServerSettings } from "./server.js";
import { readSlackSettings } from "./slack.js";
import { HOW_TO_MAKE_A_KEY, readStorageSettings } from "./storage.js";

export type Settings = ReturnType<typeof gatherSettings>;

/** Throws one InputError that names every setting that is wrong or missing. */
export function readSettings(values: Environment): Settings {
  const env = new Env(values);
  const settings = gatherSettings(env);
  if (settings.slack?.oauth && !settings.storage.encryptionKey && settings.storage.databaseUrl) {
    env.problem(
      `SURESEND_ENCRYPTION_KEY is missing. It encrypts the workspaces' tokens. ${HOW_TO_MAKE_A_KEY}`,
    );
  }
  env.throwIfWrong();
  return settings;
}

function gatherSettings(env: Env) {
  return {
    slack: readSlackSettings(env),
    storage: readStorageSettings(env),
    server: readServerSettings(env),
    models: readModelSettings(env),
    replies: readReplySettings(env),
    docs: readDocsSettings(env),
    fixes: readFixesSettings(env),
    connectors: readConnectorSettings(env),
    /** Slack ids or e-mail addresses, besides Slack's own admins. */
    admins: env.list("SURESEND_ADMINS"),
    workspace: env.text("SURESEND_WORKSPACE"),
  };
}
