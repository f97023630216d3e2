import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import type { RunningApp } from "../app.js";
import { loadEnvironment } from "../settings/environment.js";
import type { Settings } from "../settings/settings.js";

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("run the bot; with no Slack settings, in a simulated Slack")
    .action(async () => {
      const { readSettings } = await import("../settings/settings.js");
      const environment = loadEnvironment();
      const settings = readSettings(environment);
      const { core, stop } = settings.slack
        ? await startBot(settings)
        : await (await import("./try-out.js")).startTryOut(settings, environment);
      // pg-boss leaves some queries unawaited, so a database outage would otherwise end the process.
      process.on("unhandledRejection", (error) => core.log.error({ error }, "A background task failed"));
      // Every signal is taken, since npm passes on one that the terminal has already sent.
      await new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
      core.log.info({}, "Finishing the work under way");
      await stop();
      // Work that outlasted the drain would keep the process alive.
      process.exit(0);
    });
}

async function startBot(settings: Settings): Promise<RunningApp> {
  // Most of a check's code runs too seldom for V8 to compile it unasked, and interpreting it adds a tenth to the time.
  setFlagsFromString("--always-sparkplug");
  const { collectDefaultMetrics } = await import("prom-client");
  const { startApp } = await import("../app.js");
  const app = await startApp(settings);
  const { core, url } = app;
  collectDefaultMetrics({ register: core.metrics });
  const mode = settings.slack?.appToken ? "socket" : "http";
  core.log.info({ url, mode, workspace: core.homeWorkspace }, "SureSend is running");
  return app;
}
