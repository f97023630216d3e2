import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "../../db/database.js";
import { type RunningApp, startApp } from "../../src/app.js";
import { createLog } from "../../src/server/log.js";
import type { Environment } from "../../src/settings/environment.js";
import { readSettings } from "../../src/settings/settings.js";
import { settingsFor, startSlackSimulation } from "../../src/wiring/simulation.js";
import { createServerDatabase } from "./database.js";
import { SharedDatabase } from "./shared-database.js";
import { Sandbox } from "./slack-driver/sandbox.js";

export interface TestAppOptions {
  /** The docs folder's files. Without any, there is no folder setting. */
  docs?: Record<string, string | Uint8Array>;
  env?: Environment | ((slack: Sandbox) => Environment);
  /** Whether Slack enforces its rate limits. */
  rateLimits?: boolean;
}

export type TestApp = Awaited<ReturnType<typeof startTestApp>>;

export async function writeFiles(folder: string, files: Record<string, string | Uint8Array>) {
  await mkdir(folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

/** The real app on an empty database, against the simulated Slack. It reads nothing from process.env. */
export async function startTestApp({ docs, env: given = {}, rateLimits }: TestAppOptions = {}) {
  const root = await mkdtemp(join(tmpdir(), "suresend-test-"));
  const docsDir = join(root, "docs");
  await writeFiles(docsDir, docs ?? {});
  const database = await createServerDatabase();
  const embedded = database ? undefined : await SharedDatabase.borrow();
  const open: typeof openDatabase = (storage) =>
    embedded && storage.folder === embedded.folder ? embedded.connect() : openDatabase(storage);
  const command = typeof given === "function" ? undefined : given.SURESEND_COMMAND;
  const slack = new Sandbox(await startSlackSimulation({ command, rateLimits, deadlineMs: 30_000 }));
  const env: Environment = {
    ...settingsFor(slack),
    PORT: "0",
    DATABASE_URL: database?.url,
    SURESEND_DATA: embedded?.folder ?? join(root, "data"),
    SURESEND_DOCS: docs && docsDir,
    ...(typeof given === "function" ? given(slack) : given),
  };

  const logs: string[] = [];
  const log = createLog("debug", { write: (line) => logs.push(line) });
  // The log leaves out errors' messages, which whoever reads a failed test needs.
  const loud = Object.create(log, {
    error: {
      value(fields: object, message: string) {
        log.error(fields, message);
        console.error(message, fields);
      },
    },
  });

  let aheadMs = 0;
  const now = () => new Date(Date.now() + aheadMs);
  const replicas: RunningApp[] = [];
  async function startReplica() {
    const app = await startApp(readSettings(env), { log: loud, now, openDatabase: open });
    replicas.push(app);
    if (!env.SLACK_APP_TOKEN) slack.connect(...replicas.map(({ url }) => `${url}/slack/events`));
    return app;
  }
  const stopReplicas = () => Promise.all(replicas.splice(0).map((app) => app.stop()));

  const test = {
    slack,
    docsDir,
    /** The settings, for running a command beside the app. */
    env,
    /** For a server that a test puts together itself. */
    openDatabase: open,
    /** Each line that the app has logged. */
    logs,
    app: await startReplica(),
    /** A second process's worth of app. It needs TEST_DATABASE_URL. */
    startReplica,
    /** Moves the app's clock on. The database's clock and Slack's stay. */
    advance(ms: number) {
      aheadMs += ms;
    },
    /** Waits until no listener or job is running or due, so that a test can assert that nothing more happened. */
    async settle() {
      for (let calm = 0; calm < 2; await sleep(20)) {
        const idle = await Promise.all(replicas.map(({ server }) => server.idle()));
        calm = idle.every(Boolean) ? calm + 1 : 0;
      }
    },
    /** Stops the app and starts it again on the same data, with any changed settings. */
    async restart(changed: Environment = {}, whileStopped?: () => Promise<unknown>) {
      await stopReplicas();
      if (whileStopped) await embedded?.close();
      await whileStopped?.();
      Object.assign(env, changed);
      test.app = await startReplica();
    },
    async stop() {
      await stopReplicas();
      await slack.stop();
      await database?.drop();
      await embedded?.giveBack();
      await rm(root, { recursive: true, force: true });
    },
  };
  return test;
}
