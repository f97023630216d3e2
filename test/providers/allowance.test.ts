import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { ProviderChain } from "../../src/readers/providers/chain.js";
import { accountOf, forgetOldUse, takeTurn, usageToday } from "../../src/workflows/allowance.js";
import type { Asker } from "../../src/workflows/ports.js";
import { openTestDatabase } from "../support/database.js";
import type { ModelReply } from "../support/model-server.js";
import { GOOD, modelSettings, question, SDKS, stoppedServer, useModelServers } from "./harness.js";

const DAY = 24 * 60 * 60_000;
const servers = useModelServers();
let database: Awaited<ReturnType<typeof openTestDatabase>>;
let time: number;
let agent: Asker;
let workspaces = 0;

beforeAll(async () => {
  database = await openTestDatabase();
});
afterAll(() => database.close());
beforeEach(() => {
  time = Date.parse("2031-03-14T12:00:00Z");
  agent = { workspace: `T${++workspaces}`, id: "U1", via: "slack", groups: [] };
  servers.primary.answerWith({ json: GOOD });
});

/** What one process has. Several of them share only the database. */
function replica(...env: Record<string, string>[]) {
  const settings = modelSettings(servers.primary.env(), ...env);
  const log = { debug() {}, info() {}, warn() {}, error() {} };
  const deps = { ...settings, db: database.db, log, now: () => new Date(time), report() {}, tellAdmins() {} };
  const chain = new ProviderChain(settings, () => time);
  return {
    deps,
    ask: (user?: string, asker = agent) => chain.modelFor(accountOf(deps, asker)).ask(question(user)),
    usage: () => usageToday(deps, agent.workspace),
  };
}

describe("the cache", () => {
  it("answers a repeated request on any replica, at no cost", async () => {
    const first = await replica().ask();
    expect(await replica().ask()).toEqual(first);
    expect(servers.primary.requests).toHaveLength(1);
    expect((await replica().usage()).slack).toMatchObject({ calls: 1, tokens: 1200 });
  });

  it("is kept apart by workspace, provider, model and request", async () => {
    const one = replica();
    await Promise.all([one.ask(), one.ask(undefined, { ...agent, workspace: "TOTHER" })]);
    await one.ask("And moss?");
    await replica({ OPENAI_MODEL: "newer" }).ask();
    await replica(servers.primary.env("groq")).ask();
    expect(servers.primary.requests).toHaveLength(5);
  });

  it("keeps the fallback's answer once the primary is back", async () => {
    servers.primary.answerWith({ status: 500 }, { json: GOOD });
    servers.fallback.answerWith({ json: { colour: "lime" } });
    const both = replica(servers.fallback.env("gemini", "fallback"));
    await both.ask();
    expect(await both.ask()).toMatchObject({ provider: "gemini", value: { colour: "lime" } });
  });

  it("gives one answer to replicas that asked at once", async () => {
    servers.primary.answerWith(
      { json: GOOD, delayMs: 100 },
      { json: { colour: "li\u0000me" }, delayMs: 100 },
    );
    const [first, second] = await Promise.all([replica().ask(), replica().ask()]);
    expect(second).toEqual(first);
  });

  it("never keeps an unusable answer", async () => {
    servers.primary.answerWith({ json: { colour: "" } }, { json: { colour: "" } }, { json: GOOD });
    await expect(replica().ask()).rejects.toThrow("could not be used");
    expect((await replica().ask()).value).toMatchObject(GOOD);
  });

  it("forgets answers with the history", async () => {
    const one = replica();
    await one.ask("Old?");
    time += 60 * DAY;
    await one.ask("New?");
    time += 31 * DAY;
    await forgetOldUse(one.deps, 90);
    servers.primary.answerWith({ json: GOOD });
    await Promise.all([one.ask("Old?"), one.ask("New?")]);
    expect(servers.primary.requests.map(({ user }) => user)).toEqual(["Old?"]);
  });
});

describe.each(SDKS)("spend on %s", (provider) => {
  const spendAfter = async (reply: ModelReply, env = {}) => {
    servers.primary.answerWith(reply);
    const one = replica(servers.primary.env(provider), env);
    await one.ask().catch(() => {});
    return one;
  };

  it.each<[string, ModelReply, object]>([
    [
      "an answer, with its thinking",
      { json: GOOD, tokens: { prompt: 7, output: 5, thinking: 30 } },
      { calls: 1, tokens: 42 },
    ],
    ["invalid output and its retry", { text: "no" }, { calls: 2, tokens: 2400 }],
    ["truncation and its retry", { fault: "truncated", text: "{" }, { calls: 2, tokens: 2400 }],
    ["a refusal", { fault: "refusal" }, { calls: 1, tokens: 1200 }],
    ["a wrong key", { status: 401 }, { calls: 1, tokens: 0 }],
    ["an outage", { status: 503 }, { calls: 1, tokens: 0 }],
  ])("is exact for %s", async (_name, reply, spend) => {
    expect((await (await spendAfter(reply)).usage()).slack).toMatchObject(spend);
  });

  it.each<[string, ModelReply]>([
    ["a stalled body", { fault: "stalledBody" }],
    ["a dropped connection", { fault: "dropped" }],
    ["a gateway's timeout", { status: 504 }],
  ])("is a high estimate for %s", async (_name, reply) => {
    const one = await spendAfter(reply, { SURESEND_MODEL_DEADLINE_SECONDS: "0.5" });
    const { calls, tokens } = (await one.usage()).slack;
    expect(calls).toBe(1);
    expect(tokens).toBeGreaterThan(5750);
    expect(tokens).toBeLessThan(5950);
  });

  it("is estimated from the text when the provider gives no count", async () => {
    const { tokens } = (await (await spendAfter({ json: GOOD, tokens: null })).usage()).slack;
    expect(tokens).toBeGreaterThan(20);
    expect(tokens).toBeLessThan(200);
  });

  it("is nothing for a refused connection", async () => {
    const one = await spendAfter({}, (await stoppedServer()).env(provider));
    expect((await one.usage()).slack.tokens).toBe(0);
  });
});

describe("the budget", () => {
  const SMALL = { SURESEND_DAILY_TOKENS: "2000" };

  it("stops calls until midnight UTC, but not cached answers or API clients", async () => {
    const one = replica(SMALL);
    await one.ask("One?");
    await one.ask("Two?");
    await expect(one.ask("Three?")).rejects.toThrow(/budget for this workspace is spent.*midnight UTC/);
    await one.ask("One?");
    await one.ask("Four?", { ...agent, via: "api" });
    expect(await one.usage()).toEqual({
      slack: { calls: 2, tokens: 2400, budget: 2000 },
      api: { calls: 1, tokens: 1200, budget: 2_000_000 },
      watch: { calls: 0, tokens: 0, budget: 10_000_000 },
    });
    time += DAY / 2;
    await one.ask("Three?");
    expect((await one.usage()).slack.calls).toBe(1);
  });

  it("lets only one of several replicas take the last of it", async () => {
    servers.primary.answerWith({ json: GOOD, tokens: { prompt: 2000, output: 1 } });
    const endings = await Promise.allSettled(
      [1, 2, 3, 4, 5].map((number) => replica(SMALL).ask(`${number}?`)),
    );
    expect(endings.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
    expect(servers.primary.requests).toHaveLength(1);
  });

  it("charges a shared call once", async () => {
    const one = replica();
    await Promise.all([one.ask(), one.ask(undefined, { ...agent, id: "U2" })]);
    expect((await one.usage()).slack).toMatchObject({ calls: 1, tokens: 1200 });
  });

  it("does not fail an agent because an API client with no budget asked first", async () => {
    const one = replica({ SURESEND_API_DAILY_TOKENS: "0" });
    const endings = await Promise.allSettled([one.ask(undefined, { ...agent, via: "api" }), one.ask()]);
    expect(endings.map(({ status }) => status)).toEqual(["rejected", "fulfilled"]);
  });
});

describe("the rate limit", () => {
  it("counts each person over all replicas, and says when it lifts", async () => {
    const take = (asker = agent) => takeTurn(replica({ SURESEND_CHECKS_PER_MINUTE: "3" }).deps, asker);
    const turns = await Promise.all([take(), take(), take(), take(), take()]);
    expect(turns.filter(({ ok }) => ok)).toHaveLength(3);
    const retryAt = new Date(time + 60_000);
    time += 59_000;
    expect(await take({ ...agent, via: "api" })).toEqual({ ok: false, retryAt });
    expect(await take({ ...agent, id: "U2" })).toEqual({ ok: true });
    time += 1_000;
    expect(await take()).toEqual({ ok: true });
  });
});
