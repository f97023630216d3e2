import { readTimeoutMs } from "../../settings/connectors.js";
import { readDocsSettings } from "../../settings/docs.js";
import { Env } from "../../settings/env.js";
import type { Environment } from "../../settings/environment.js";
import { readModelSettings } from "../../settings/models.js";
import { readSettings, type Settings } from "../../settings/settings.js";
import { readSlackSettings } from "../../settings/slack.js";
import { readStorageSettings } from "../../settings/storage.js";
import { readWebsiteSettings } from "../../settings/websites.js";
import { diagnoseDatabase, diagnoseDocs, type Stored } from "./data.js";
import { type Diagnosis, failedBy } from "./diagnosis.js";
import { diagnoseModels } from "./models.js";
import { diagnoseSlack } from "./slack.js";
import { diagnoseWebsites } from "./websites.js";

/** Tests every part whose own settings are sound, so that one run shows all there is to mend. */
export async function* diagnose(environment: Environment): AsyncGenerator<Diagnosis> {
  let whole: Settings | undefined;
  try {
    whole = readSettings(environment);
    yield { subject: "Settings", state: "ok", text: "Complete and well formed." };
  } catch (error) {
    yield failedBy("Settings", error, "Check the environment and .env.");
  }

  async function* round<T>(
    subject: Diagnosis["subject"],
    read: (env: Env) => T,
    test: (settings: T) => Promise<Diagnosis[]>,
  ): AsyncGenerator<Diagnosis> {
    const env = new Env(environment);
    const settings = read(env);
    try {
      env.throwIfWrong();
    } catch {
      yield { subject, state: "note", text: "Not tested until its settings are mended." };
      return;
    }
    yield* await test(settings);
  }

  let stored: Stored | undefined;
  yield* round("Database", readStorageSettings, async (storage) => {
    const found = await diagnoseDatabase(storage);
    stored = found.stored;
    return [found.diagnosis];
  });
  const isTryOut = !readSlackSettings(new Env(environment));
  const readDocs = (env: Env) => ({
    ...readDocsSettings(env),
    web: readWebsiteSettings(env, readTimeoutMs(env)),
  });
  yield* round("Docs", readDocs, async ({ folder, web }) => [
    ...(folder || web.sites.length === 0 ? await diagnoseDocs(folder, stored, isTryOut) : []),
    ...(await diagnoseWebsites(web)),
    ...(stored?.failedSyncs ?? []).map((text): Diagnosis => ({ subject: "Docs", state: "note", text })),
  ]);
  yield* round(
    "Slack",
    (env) => ({ slack: readSlackSettings(env), named: env.text("SURESEND_WORKSPACE") }),
    ({ slack, named }) => diagnoseSlack(slack, named, stored, whole),
  );
  yield* round("Model", readModelSettings, diagnoseModels);
}
