import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runSuresend } from "../support/bot-process.js";
import { RIGHT, readPeriods, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, approved, rows } = useReplies();

async function withoutTable(table: string, work: () => Promise<unknown>) {
  const expected = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => expected.mockRestore());
  await rows(`alter table ${table} rename to out_of_reach`);
  await work().finally(() => rows(`alter table out_of_reach rename to ${table}`));
}

describe("while the database fails", () => {
  it("the agent gets their draft back, and a clicked card stays", async () => {
    const card = await check(RIGHT, "Good to send");
    await withoutTable("errands", async () => {
      expect((await check(WRONG, "Couldn't check")).text).toContain(WRONG);
      await card.click("Approve draft");
      await as().waitFor("can't reach its database");
    });
    await card.click("Approve draft");
    expect((await card.waitFor("Approved")).text).toContain(RIGHT);
  });

  it("an approval that was accepted is finished afterwards", async () => {
    const card = await check(RIGHT, "Good to send");
    await withoutTable("approvals", async () => {
      await card.click("Approve draft");
      await as().waitFor("It keeps trying");
    });
    expect((await card.waitFor("Approved")).text).toContain(RIGHT);
  });
});

describe("a request that runs out of retries", () => {
  const spendRetries = () =>
    rows("update pgboss.job set retry_limit = 0, start_after = now() where name = 'errand'");

  it("tells the agent that their reply was not sent", async () => {
    const card = await approved(RIGHT);
    await withoutTable("approvals", async () => {
      await card.click("Post in");
      await as().waitFor("It keeps trying");
      await spendRetries();
      await as().waitFor("has stopped trying. Your reply was not sent.");
    });
    await card.click("Post in");
    await card.waitFor("Sent to");
  });

  it("gives a draft back", async () => {
    await withoutTable("checks", async () => {
      await check(WRONG, "It keeps trying");
      await spendRetries();
      expect((await as().waitFor("has stopped trying")).text).toContain(WRONG);
    });
    await fixture.test.settle();
    expect(await rows("select 1 from errands where sealed is not null")).toEqual([]);
  });
});

it("names a changed encryption key, and lets the agent check the reply again", async () => {
  const card = await approved(RIGHT);
  await fixture.test.restart({ SURESEND_ENCRYPTION_KEY: "another key, of more than thirty-two letters" });
  await card.click("Post in");
  await as().waitFor("encryption key has changed");
  await as("admin").waitFor("SURESEND_ENCRYPTION_KEY", { anyTime: true });
  await card.click("Edit and recheck");
  await (await as().waitForModal("Draft reply")).submit();
  await card.waitFor("Good to send");
});

it("finishes accepted work after kill -9, and posts nothing twice", async () => {
  const { slack, env, docsDir } = fixture.test;
  const card = await approved(RIGHT);
  await fixture.test.restart({}, async () => {
    const bot = runSuresend(["start"], env, docsDir);
    try {
      slack.connect(`${await bot.address()}/slack/events`);
      fixture.model.answerWith({ fault: "silent" });
      slack.fault("chat.postMessage", { stall: true });
      await card.click("Post in");
      await as("agent2").type(`/check Good evening. ${WRONG}`);
      await slack.until(
        () => fixture.model.requests.length > 0 && slack.callsTo("chat.postMessage").length > 0,
      );
    } finally {
      await bot.kill("SIGKILL");
    }
    fixture.model.answerWith(readPeriods);
  });

  await as("agent2").waitFor("Hold", { timeoutMs: 45_000 });
  await card.waitFor("It may have been sent", { timeoutMs: 45_000 });
  expect(card.text).toContain(RIGHT);
  await fixture.test.settle();
  expect(slack.callsTo("chat.postMessage")).toHaveLength(1);
}, 120_000);

it.runIf(process.env.TEST_DATABASE_URL)("sends once when two replicas share the clicks", async () => {
  await fixture.test.startReplica();
  const card = await check(RIGHT, "Good to send");
  for (const [label, outcome] of [
    ["Approve draft", "Approved"],
    ["Post in", "Sent to"],
  ]) {
    const old = card.snapshot();
    await Promise.all(Array.from({ length: 6 }, () => old.click(label)));
    await fixture.test.settle();
    expect(card.text).toContain(outcome);
  }
  expect(fixture.test.slack.callsTo("chat.postMessage")).toHaveLength(1);
});

it("says when the rate limit lifts, and tries the same draft again", async () => {
  await fixture.test.restart({ SURESEND_CHECKS_PER_MINUTE: "1" });
  const first = await check(RIGHT, "Good to send", { role: "admin" });
  const card = await check(WRONG, "You can check again from", { role: "admin" });
  expect(card.text).toContain(WRONG);
  await first.click("Approve draft");
  await first.waitFor("Approved");
  fixture.test.advance(121_000);
  await card.click("Try again");
  await card.waitFor("Hold");
});
