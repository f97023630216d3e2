// Agents check, approve and post through two replicas, while one is killed and PostgreSQL crashes.
import { setTimeout as sleep } from "node:timers/promises";
import { Card } from "../support/slack-driver/card.js";
import { startRig } from "./rig.js";
import { customerIn, draftFor } from "./workload.js";

const CHECKS = Number(process.argv[2] ?? 500);
const DOCS = 50;
const PAUSE_MS = 80;
const OUTAGE_MS = 3000;
const PATIENCE_MS = 120_000;
const MOST_TRIES = 20;

const rig = await startRig({ docs: DOCS, modelMs: 300 });
const stories = Array.from({ length: CHECKS }, (_, n) => ({
  ...draftFor(n, DOCS),
  agent: rig.slack.addPerson(`story${n}`),
  /** Every private message that the agent got. They change as the app replaces them. */
  cards: [] as Card[],
  posts: [] as string[],
  accepted: 0,
  answers: 0,
  ending: "",
}));
type Story = (typeof stories)[number];

const problems: string[] = [];
const tally = { refused: 0, toldToRetry: 0, couldNotCheck: 0 };
const byAgent = new Map(stories.map((story) => [story.agent.id, story]));
const byCustomer = new Map(stories.map((story) => [story.customer, story]));

rig.slack.onMessage((message) => {
  const story = byAgent.get(message.onlyFor ?? `U${message.channel.slice(1)}`);
  if (!story) return void byCustomer.get(customerIn(message.text) ?? "")?.posts.push(message.text);
  const card = new Card(story.agent, message);
  story.cards.push(card);
  if (card.text.includes(story.customer) && /Good to send|Hold|Couldn't check/.test(card.text))
    story.answers++;
  if (card.text.includes("Couldn't check")) tally.couldNotCheck++;
});

async function comesTrue(look: () => unknown) {
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt; await sleep(100)) {
    if (await look()) return true;
  }
  return false;
}

/** Acts until a card says what is wanted. An agent tries again when told to, but silence is a fault. */
async function insist(story: Story, wanted: RegExp, act: () => Promise<unknown>) {
  const found = () => story.cards.find((card) => wanted.test(card.text));
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const seen = story.cards.length;
    const isAccepted = await act().then(
      () => true,
      () => false,
    );
    if (isAccepted && !(await comesTrue(() => found() || story.cards.length > seen))) break;
    if (!found()) {
      tally[isAccepted ? "toldToRetry" : "refused"]++;
      await sleep(2000);
    }
    const card = found();
    if (card) return card;
  }
  throw new Error(`never saw ${wanted}, but:\n${story.cards.map((card) => card.text).join("\n---\n")}`);
}

/** Every click is a double click, and its halves reach different replicas. */
function doubleClick(card: Card, label: RegExp) {
  const shown = card.snapshot();
  return () => Promise.any([shown.click(label), shown.click(label)]);
}

async function play(story: Story) {
  const checked = await insist(story, story.isWrong ? /Hold/ : /Good to send/, async () => {
    await story.agent.type(`/check ${story.text}`);
    story.accepted++;
  });
  const approved = await insist(story, /Approved/, doubleClick(checked, /^Approve/));
  const endings = /Sent|Not sent|It may have been sent/;
  const ended = await insist(story, endings, doubleClick(approved, /^Post in/));
  story.ending = endings.exec(ended.text)?.[0] ?? "";
  if (story.ending !== "Sent" && !ended.text.includes(story.customer))
    throw new Error("the reply was not handed back");
}

async function playAll() {
  const [doomed, survivor] = await Promise.all([rig.startBot(), rig.startBot()]);
  rig.slack.connect(doomed.events, survivor.events);
  const faults = new Map([
    [
      Math.floor(CHECKS * 0.35),
      async () => {
        await doomed.kill("SIGKILL");
        // A load balancer takes a moment to notice.
        await sleep(500);
        rig.slack.connect(survivor.events);
        rig.slack.connect(survivor.events, (await rig.startBot()).events);
      },
    ],
    [
      Math.floor(CHECKS * 0.7),
      async () => {
        await rig.cluster.crash();
        await sleep(OUTAGE_MS);
        await rig.cluster.start();
      },
    ],
  ]);
  const happening = { stories: [] as Promise<unknown>[], faults: [] as Promise<unknown>[] };
  const note = (who: string) => (error: Error) => problems.push(`${who}: ${error.message}`);
  for (const [n, story] of stories.entries()) {
    const fault = faults.get(n);
    if (fault) {
      await Promise.all(happening.faults);
      happening.faults.push(fault().catch(note("A fault")));
    }
    happening.stories.push(play(story).catch(note(story.customer)));
    await sleep(PAUSE_MS);
  }
  await Promise.all([...happening.stories, ...happening.faults]);
  // A job that is run again could still post twice.
  const isCalm = async () => (await rig.sql`select 1 from pgboss.job where name = 'errand'`).length === 0;
  if (!(await comesTrue(isCalm))) problems.push("Some accepted work never finished.");
  if (!(await fetch(new URL("/readyz", survivor.events))).ok)
    problems.push("The surviving replica is not ready.");
}

async function audit() {
  const rows = await rig.sql`select asker from checks join approvals on check_id = checks.id`;
  const approvers = new Set(rows.map((row) => row.asker));
  for (const { customer, agent, posts, accepted, answers, ending, rightDays } of stories) {
    const faults = {
      "posted twice": posts.length > 1,
      "the approval was lost": !approvers.has(agent.id),
      "a check went unanswered": answers < accepted,
      "told that it was sent, and it was not": ending === "Sent" && posts.length === 0,
      "told that it was not sent, and it was": ending === "Not sent" && posts.length > 0,
      "the wrong text went out": posts.some((post) => !post.includes(`within ${rightDays} days`)),
    };
    for (const [fault, happened] of Object.entries(faults))
      if (happened) problems.push(`${customer}: ${fault}`);
  }
  if (tally.refused === 0 || tally.couldNotCheck === 0)
    problems.push("The faults met no work, so they proved nothing.");
}

try {
  await playAll();
  await audit();
} finally {
  await rig.stop();
}
const endings = (ending: string) => stories.filter((story) => story.ending === ending).length;
console.log(
  `${CHECKS} replies: ${endings("Sent")} sent, ${endings("Not sent")} not sent, ${endings("It may have been sent")} unknown.`,
);
console.log(
  `${tally.refused} requests met a dead replica. Agents were told to try again ${tally.toldToRetry} times.`,
);
console.log(
  problems.slice(0, 10).join("\n") || "No reply was posted twice, no approval lost, no check unanswered.",
);
if (problems.length > 0) process.exitCode = 1;
