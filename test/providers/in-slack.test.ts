import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { startTestApp, type TestApp } from "../support/app.js";
import type { Responder } from "../support/model-server.js";
import {
  DOCS,
  FAILURES,
  honestReading,
  MISREAD_VALUES,
  MISREADINGS,
  onSmallPlan,
  RIGHT,
  WRONG,
} from "./fault-table.js";
import { useModelServers } from "./harness.js";

const HOUR = 60 * 60_000;
const A_CARD = /Good to send|Double-check|Hold|Ask first|Couldn't check/;
const servers = useModelServers();
let test: TestApp;
let checks = 0;

beforeAll(async () => {
  const env = {
    ...servers.primary.env("openai"),
    ...servers.fallback.env("gemini", "fallback"),
    SURESEND_MODEL_DEADLINE_SECONDS: "5",
    SURESEND_CHECKS_PER_MINUTE: "3",
    SURESEND_DAILY_TOKENS: "500000",
  };
  test = await startTestApp({ docs: DOCS, env });
  await test.settle();
});
afterAll(() => test.stop());
beforeEach(() => {
  test.slack.clear();
  // Ends pauses and the rate limit's minute.
  test.advance(HOUR / 6);
});

function bothAnswer(responder: Responder) {
  servers.primary.answerWith(responder);
  servers.fallback.answerWith(responder);
}

/** A new fact each time keeps the cache out of it. */
async function check(draft: string, shown: RegExp = A_CARD) {
  const agent = test.slack.as("agent");
  await agent.type(`/check sample=${++checks} ${draft}`);
  return agent.waitFor(shown);
}

const readWell: Responder = (request) => ({ json: honestReading(RIGHT, request) });

describe("with a model", () => {
  it("passes a right reply, and approving it makes no new call", async () => {
    bothAnswer(readWell);
    const card = await check(RIGHT.reply);
    expect(card.text).toContain("Good to send");
    await card.click("Approve");
    await card.waitFor(/Approved/);
    expect(servers.primary.requests).toHaveLength(1);
    expect(servers.fallback.requests).toHaveLength(0);
  });

  it("tells admins once about a wrong model name, while the fallback answers", async () => {
    servers.primary.answerWith({ status: 404 });
    servers.fallback.answerWith(readWell);
    expect((await check(RIGHT.reply)).text).toContain("Good to send");
    const admin = test.slack.as("admin");
    await admin.waitFor("OPENAI_MODEL", { anyTime: true });
    test.advance(25 * HOUR);
    await check(RIGHT.reply);
    await test.settle();
    expect(admin.screen().match(/does not know the model/g)).toHaveLength(1);
    expect(admin.screen()).not.toContain("test-key");
  });

  it("fits a check into a small plan, and tells admins only of one that cannot fit", async () => {
    const admin = test.slack.as("admin");
    servers.fallback.answerWith({ status: 500 });
    servers.primary.answerWith(onSmallPlan(8000, 6500, readWell));
    expect((await check(RIGHT.reply)).text).toContain("Good to send");
    await test.settle();
    expect(admin.screen()).not.toContain("plan");

    servers.primary.answerWith(onSmallPlan(8000, 7900, readWell));
    expect((await check(RIGHT.reply)).text).toMatch(/Limited check.*larger than the account's plan allows/s);
    expect(servers.primary.requests).toHaveLength(1);
    await admin.waitFor("tokens a minute", { anyTime: true });
  });

  it("warns admins once at 80% of the day's budget, and once when it is spent", async () => {
    test.advance(24 * HOUR);
    const admin = test.slack.as("admin");
    async function spend(prompt: number) {
      bothAnswer((request) => ({ json: honestReading(RIGHT, request), tokens: { prompt, output: 0 } }));
      await check(RIGHT.reply);
      await test.settle();
    }
    await spend(399_000);
    expect(admin.screen()).not.toContain("budget");
    await spend(1000);
    await admin.waitFor(/80% of today's model budget.*SURESEND_DAILY_TOKENS/, { anyTime: true });
    await spend(1000);
    test.advance(HOUR / 60);
    await spend(99_000);
    await admin.waitFor("is spent", { anyTime: true });
    expect(admin.screen().match(/SURESEND_DAILY_TOKENS/g)).toHaveLength(2);
    test.advance(24 * HOUR);
  });

  it.each(Object.entries(FAILURES))(
    "gives a limited card on %s from both providers",
    async (_name, fault) => {
      bothAnswer((request) => fault(WRONG[1], request));
      const { text } = await check(WRONG[1].reply);
      expect(text).toContain("Limited check");
      expect(text).not.toContain("Good to send");
      expect(servers.fallback.requests.length).toBeGreaterThan(0);
    },
  );

  it.each(Object.entries({ ...MISREADINGS, ...MISREAD_VALUES }))(
    "gives a card on %s",
    async (_name, fault) => {
      bothAnswer((request) => fault(WRONG[1], request));
      expect((await check(WRONG[1].reply)).text).not.toContain("Good to send");
    },
  );

  it("hands the draft back past the rate limit", async () => {
    bothAnswer(readWell);
    for (let allowed = 0; allowed < 3; allowed++) await check(RIGHT.reply);
    expect((await check(RIGHT.reply, /limit|too many/i)).text).toContain(RIGHT.reply);
    expect(servers.primary.requests).toHaveLength(3);
  });

  it("says when a spent budget starts again, and shows admins the day's use", async () => {
    test.advance(24 * HOUR);
    bothAnswer((request) => ({
      json: honestReading(RIGHT, request),
      tokens: { prompt: 500_000, output: 123 },
    }));
    await check(RIGHT.reply);
    const { text } = await check(RIGHT.reply);
    expect(text).toMatch(/Limited check.*midnight UTC/s);
    expect(servers.primary.requests).toHaveLength(1);
    expect((await test.slack.as("admin").openHome()).text).toContain("500,123");
    test.advance(24 * HOUR);
  });

  it("gives a limited card when both providers refuse the connection", async () => {
    await Promise.all([servers.primary.stop(), servers.fallback.stop()]);
    expect((await check(WRONG[1].reply)).text).toContain("Limited check");
    expect(test.slack.refusals).toEqual([]);
  });
});
