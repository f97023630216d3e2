import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { settingsFor, startSlackSimulation } from "../../src/wiring/simulation.js";
import { writeFiles } from "../support/app.js";
import { type BotProcess, runSuresend } from "../support/bot-process.js";
import { startModelServer } from "../support/model-server.js";
import { startCluster } from "../support/postgres-cluster.js";
import { Card } from "../support/slack-driver/card.js";
import { Sandbox } from "../support/slack-driver/sandbox.js";
import { wireTimes } from "./wire-times.js";
import { customerIn, DOCS_URL, docsFrom, readingOf } from "./workload.js";

const AGENTS = 20;

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** PostgreSQL, the simulated Slack and a model stand-in, for bots that run as processes of their own. */
export async function startRig({ docs, modelMs }: { docs: number; modelMs: number }) {
  const root = await mkdtemp(join(tmpdir(), "suresend-load-"));
  const docsDir = join(root, "docs");
  await writeFiles(docsDir, docsFrom(0, docs));
  const cluster = await startCluster();
  const sql = postgres(cluster.url, { max: 1, onnotice: () => {} });
  const slack = new Sandbox(await startSlackSimulation({}));
  /** How long the stand-in takes over an answer, and who hears of it. A benchmark may change both. */
  const pace = { delayFor: (_answer: string) => modelMs, spent: (_customer: string, _ms: number) => {} };
  const model = await startModelServer((request) => {
    model.requests.length = 0;
    const text = JSON.stringify(readingOf(request));
    const delayMs = pace.delayFor(text);
    pace.spent(customerIn(request.user) ?? "", performance.now() - wireTimes.modelAsked + delayMs);
    return { text, delayMs };
  });
  const agents = Array.from({ length: AGENTS }, (_, n) => slack.addPerson(`load${n}`));

  const listeners = new Map<string, (card: Card) => void>();
  slack.onMessage((message) => {
    if (!message.onlyFor) return;
    const card = new Card(slack.as(message.onlyFor), message);
    listeners.get(customerIn(card.text) ?? "")?.(card);
  });

  const env = {
    ...settingsFor(slack),
    ...model.env(),
    PORT: "0",
    DATABASE_URL: cluster.url,
    SURESEND_DOCS: docsDir,
    SURESEND_DOCS_URL: DOCS_URL,
    SURESEND_CHECKS_PER_MINUTE: "1000000",
    SURESEND_DAILY_TOKENS: "1000000000",
  };
  const bots: BotProcess[] = [];
  async function stop() {
    await Promise.all(bots.map((bot) => bot.kill()));
    await Promise.all([sql.end({ timeout: 1 }), slack.stop(), model.stop()]);
    await cluster.remove();
    await rm(root, { recursive: true });
  }
  // PostgreSQL would outlive an interrupted run.
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => {
      for (const bot of bots) void bot.kill("SIGKILL");
      void stop().finally(() => process.exit(1));
    });
  }
  return {
    stop,
    root,
    docsDir,
    cluster,
    sql,
    slack,
    model,
    pace,
    agentFor: (n: number) => agents[n % AGENTS],
    /** The next private message that holds this customer's draft, if one comes in time. */
    nextCard: (customer: string, patienceMs: number) =>
      new Promise<Card | undefined>((resolve) => {
        listeners.set(customer, resolve);
        setTimeout(() => resolve(undefined), patienceMs).unref();
      }),
    async startBot(nodeFlags?: string[]) {
      const bot = runSuresend(["start"], env, root, nodeFlags);
      bots.push(bot);
      return { ...bot, events: `${await bot.address()}/slack/events` };
    },
  };
}
