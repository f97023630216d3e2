// The measures in docs/performance.md. `npm run bench -- 100` tries it with 100 and 1,000 docs.
import { execFile, fork } from "node:child_process";
import { once } from "node:events";
import { readFile, rename } from "node:fs/promises";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { writeFiles } from "../support/app.js";
import { type Rig, startRig } from "./rig.js";
import { wireTimes } from "./wire-times.js";
import { docsFrom, draftFor, wholeDraftFor } from "./workload.js";

const SMALL = Number(process.argv[2] ?? 1000);
const LARGE = SMALL * 10;
const MODEL_MS = 1000;
const PATIENCE_MS = 120_000;

const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const step = (text: string) => console.error(`${new Date().toISOString().slice(11, 19)} ${text}`);
const count = (n: number) => Math.round(n).toLocaleString("en");
const ms = (n: number) => `${n < 10 ? n.toFixed(1) : count(n)} ms`;
const megabytes = (bytes: number) => `${count(bytes / 1e6)} MB`;

/** Starts tasks on time whether or not earlier ones have ended, as people do. */
async function atRate<T>(perSecond: number, goOn: (started: number) => boolean, task: () => Promise<T>) {
  const began = performance.now();
  const tasks: Promise<T>[] = [];
  while (goOn(tasks.length)) {
    tasks.push(task());
    // A failure is thrown below, so that the rig is still taken down.
    tasks.at(-1)?.catch(() => {});
    await sleep(began + (tasks.length * 1000) / perSecond - performance.now());
  }
  return Promise.all(tasks);
}

let drafts = 0;

async function timeAck(rig: Rig, n: number, text: string) {
  const began = performance.now();
  await rig.agentFor(n).type(`/check ${text}`);
  return performance.now() - began;
}

async function timeCheck(rig: Rig, docs: number, draft = draftFor) {
  const n = drafts++;
  const { customer, isWrong, text } = draft(n, docs);
  const began = performance.now();
  const coming = rig.nextCard(customer, PATIENCE_MS);
  const ack = await timeAck(rig, n, text);
  const { commandSent } = wireTimes;
  const shown = await coming;
  const card = performance.now() - began;
  const inBot = wireTimes.cardCame - commandSent;
  rig.slack.clear();
  const isRight = shown?.text.includes(isWrong ? "Hold" : "Good to send");
  return {
    customer,
    isWrong,
    ack,
    card,
    inBot,
    miss: isRight ? undefined : (shown?.text ?? "No card came."),
  };
}

async function timeModel(rig: Rig) {
  const began = performance.now();
  const body = JSON.stringify({ messages: [{ content: "" }, { content: "x".repeat(12_000) }] });
  await (await fetch(`${rig.model.url}/v1/chat/completions`, { method: "POST", body })).text();
  return performance.now() - began;
}

/** Five checks a second, each beside a bare call to the model. */
async function timeCards(rig: Rig, docs: number) {
  const pair = () => Promise.all([timeCheck(rig, docs), timeModel(rig)]);
  await atRate(5, (n) => n < 20, pair);
  const pairs = await atRate(5, (n) => n < 150, pair);
  const miss = pairs.find(([check]) => check.miss)?.[0].miss;
  if (miss) throw new Error(`A check went wrong, so its time would mean nothing:\n${miss}`);
  const [cards, model] = [pairs.map(([{ card }]) => card), pairs.map(([, model]) => model)];
  return {
    p95: percentile(cards, 0.95),
    modelP95: percentile(model, 0.95),
    own: percentile(cards, 0.5) - percentile(model, 0.5),
  };
}

/** Two whole replies a second, with a model that takes half a second and then writes 80 tokens a second. */
async function timeWholeReplies(rig: Rig) {
  const usual = { ...rig.pace };
  const inModel = new Map<string, number>();
  // JSON full of numbers makes short tokens.
  rig.pace.delayFor = (answer) => 500 + (1000 * (answer.length / 3)) / 80;
  rig.pace.spent = (customer, ms) => inModel.set(customer, (inModel.get(customer) ?? 0) + ms);
  const check = () => timeCheck(rig, SMALL, wholeDraftFor);
  await atRate(2, (n) => n < 20, check);
  const checks = await atRate(2, (n) => n < 60, check);
  Object.assign(rig.pace, usual);
  // Search can miss a made-up step of only common words. That check takes longer, and is timed too.
  const misses = checks.flatMap(({ miss }) => miss ?? []);
  if (misses.length > checks.length / 10)
    throw new Error(`Too many checks went wrong for their time to mean anything:\n${misses[0]}`);
  const median = (of: (check: (typeof checks)[number]) => number) => percentile(checks.map(of), 0.5);
  const held = checks.filter(({ isWrong }) => isWrong).map(({ card }) => card);
  return {
    card: median(({ card }) => card),
    held: percentile(held, 0.5),
    right: `${checks.length - misses.length} of ${checks.length}`,
    own: median(({ inBot, customer }) => inBot - (inModel.get(customer) ?? 0)),
    withSlack: median(({ card, customer }) => card - (inModel.get(customer) ?? 0)),
  };
}

async function timeRush(rig: Rig) {
  const began = performance.now();
  const checks = await atRate(
    50,
    (n) => n < 1000,
    () => timeCheck(rig, SMALL),
  );
  const of = (part: "ack" | "card") => checks.map((check) => check[part]);
  const right = `${count(checks.filter(({ miss }) => !miss).length)} of ${count(checks.length)}`;
  const cards = `${right} cards were right, and took ${ms(percentile(of("card"), 0.95))} at p95`;
  return {
    ack: percentile(of("ack"), 0.99),
    cards,
    perSecond: (1000 * checks.length) / (performance.now() - began),
  };
}

async function timeBareBolt(rig: Rig) {
  const bolt = fork("test/load/bare-bolt.ts", [rig.slack.signingSecret]);
  try {
    const [port] = await once(bolt, "message");
    rig.slack.connect(`http://127.0.0.1:${port}/slack/events`);
    const ack = () => timeAck(rig, 0, draftFor(0, SMALL).text);
    await atRate(50, (n) => n < 50, ack);
    return percentile(await atRate(50, (n) => n < 500, ack), 0.99);
  } finally {
    bolt.kill();
  }
}

/** Every doc is new or changed. Checks run at 50 a second until the last is stored. */
async function timeRushInSync(rig: Rig) {
  const staged = join(rig.root, "staged");
  await writeFiles(staged, docsFrom(0, LARGE, 1));
  const began = performance.now();
  await rename(rig.docsDir, join(rig.root, "old"));
  await rename(staged, rig.docsDir);
  let syncMs = 0;
  const watch = async () => {
    const stored = async () => (await rig.sql`select count(*)::int from doc_versions`)[0].count;
    while ((await stored()) < SMALL + LARGE && performance.now() - began < 900_000) await sleep(500);
    syncMs = performance.now() - began;
  };
  const [acks] = await Promise.all([
    atRate(
      50,
      () => !syncMs,
      () => timeAck(rig, drafts, draftFor(drafts++, SMALL).text),
    ),
    watch(),
  ]);
  // The backlog is counted and dropped, since the next measure needs a bot at rest.
  const dropped = await rig.sql`delete from pgboss.job where name = 'errand' and state = 'created'`;
  await sleep(5000);
  return { ack: percentile(acks, 0.99), checks: acks.length, waiting: dropped.count, syncMs };
}

async function indexCost(docs: number): Promise<{ ms: number; bytes: number; oneDocMs: number }> {
  const args = [...process.execArgv, "--expose-gc", "test/load/index-cost.ts", `${docs}`];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

/** Linux only. */
async function peakMemory(pid?: number) {
  const status = await readFile(`/proc/${pid}/status`, "utf8").catch(() => "");
  return Number(/VmHWM:\s+(\d+)/.exec(status)?.[1]) * 1024;
}

async function measure(rig: Rig) {
  step("Bare Bolt");
  const bare = await timeBareBolt(rig);
  step(`Starting with ${count(SMALL)} docs`);
  const bot = await rig.startBot(process.env.BENCH_NODE_FLAGS?.split(" "));
  rig.slack.connect(bot.events);
  step("Cards");
  const small = await timeCards(rig, SMALL);
  step("Whole replies");
  const whole = await timeWholeReplies(rig);
  step("50 checks a second");
  const rush = await timeRush(rig);
  step(`50 checks a second, during a sync of ${count(LARGE)} docs`);
  const sync = await timeRushInSync(rig);
  step("Cards");
  const large = await timeCards(rig, LARGE);
  return { bare, small, whole, rush, sync, large, peak: await peakMemory(bot.pid) };
}

const rig = await startRig({ docs: SMALL, modelMs: MODEL_MS });
const { bare, small, whole, rush, sync, large, peak } = await measure(rig).finally(() => rig.stop());
step("Indexing");
const [few, many] = [await indexCost(SMALL), await indexCost(LARGE)];

function ratio(name: string, [a, b]: number[], show: (n: number) => string, most: number) {
  return [name, `${show(a)} / ${show(b)} = ${(a / b).toFixed(2)}`, `at most ${most}`, a / b <= most];
}
const sizes = `${count(LARGE)} docs against ${count(SMALL)}`;
const change = (100 * few.oneDocMs) / few.ms;
const rows = [
  [
    "/check to card for a whole reply, median",
    `${ms(whole.card)} (a Hold: ${ms(whole.held)})`,
    "at most 3,500 ms",
    whole.card <= 3500,
  ],
  [
    "Own time for a whole reply, median",
    `${ms(whole.own)} (with the simulated Slack's: ${ms(whole.withSlack)})`,
    "at most 60 ms",
    whole.own <= 60,
  ],
  ratio(
    `/check to card against the model's own time, p95, ${count(SMALL)} docs`,
    [small.p95, small.modelP95],
    ms,
    1.1,
  ),
  ratio(`Own time per check, median, ${sizes}`, [large.own, small.own], ms, 4),
  ratio(`Indexing time, ${sizes}`, [many.ms, few.ms], ms, 12),
  ratio(`Index memory, ${sizes}`, [many.bytes, few.bytes], megabytes, 12),
  [`The bot's peak memory, ${count(LARGE)} docs`, megabytes(peak), "under 1 GB", peak < 1e9],
  [
    "Re-indexing one doc against all",
    `${ms(few.oneDocMs)} / ${ms(few.ms)} = ${change.toFixed(2)}%`,
    "at most 2%",
    change <= 2,
  ],
  [
    "Acknowledgement p99, 50 checks a second",
    `${ms(rush.ack)} (bare Bolt: ${ms(bare)})`,
    "under 300 ms",
    rush.ack < 300,
  ],
  [`The same during a sync of ${count(LARGE)} docs`, ms(sync.ack), "under 300 ms", sync.ack < 300],
];
console.log("| Measure | Result | Target | Met |\n| --- | --- | --- | --- |");
for (const [name, result, target, met] of rows)
  console.log(`| ${name} | ${result} | ${target} | ${met ? "Yes" : "No"} |`);
console.log(`\nOf the whole replies, ${whole.right} got the expected verdict.`);
console.log(`At 50 checks a second, ${rush.cards}. The bot finished ${count(rush.perSecond)} a second.`);
console.log(
  `The sync took ${count(sync.syncMs / 1000)} s. Of ${count(sync.checks)} checks meanwhile, ${count(sync.waiting)} were still queued at its end.`,
);
console.log(
  `Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, ${count(totalmem() / 2 ** 30)} GiB.`,
);
