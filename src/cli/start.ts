import type { Command } from "commander";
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
      const stop = settings.slack
        ? await startBot(settings)
        : await (await import("./try-out.js")).startTryOut(settings, environment);
      // Every signal is taken, since npm passes on one that the terminal has already sent.
      await new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
      await stop();
      // Work that outlasted the drain would keep the process alive.
      process.exit(0);
    });
}

async function startBot(settings: Settings): Promise<() => Promise<void>> {
  const { collectDefaultMetrics } = await import("prom-client");
  const { startApp } = await import("../app.js");
  const { core, url, stop } = await startApp(settings);
  collectDefaultMetrics({ register: core.metrics });
  // pg-boss leaves some queries unawaited, so a database outage would otherwise end the process.
  process.on("unhandledRejection", (error) => core.log.error({ error }, "A background task failed"));
  const mode = settings.slack?.appToken ? "socket" : "http";
  core.log.info({ url, mode, workspace: core.homeWorkspace }, "SureSend is running");
  return async () => {
    core.log.info({}, "Finishing the work under way");
    await stop();
  };
}
