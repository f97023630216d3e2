import { Env } from "./env.js";
import type { Environment } from "./environment.js";
import { readServerSettings } from "./server.js";
import { readSlackSettings } from "./slack.js";
import { readStorageSettings } from "./storage.js";

export type Settings = ReturnType<typeof gatherSettings>;

/** Throws one InputError that names every setting that is wrong or missing. */
export function readSettings(values: Environment): Settings {
  const env = new Env(values);
  const settings = gatherSettings(env);
  env.throwIfWrong();
  return settings;
}

function gatherSettings(env: Env) {
  return {
    slack: readSlackSettings(env),
    storage: readStorageSettings(env),
    server: readServerSettings(env),
    /** Slack ids or e-mail addresses, besides Slack's own admins. */
    admins: env.list("SURESEND_ADMINS"),
    workspace: env.text("SURESEND_WORKSPACE"),
  };
}
