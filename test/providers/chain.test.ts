import { describe, expect, it } from "vitest";
import { ModelUnavailable } from "../../src/readers/model/model.js";
import { ProviderChain } from "../../src/readers/providers/chain.js";
import type { ModelReply } from "../support/model-server.js";
import { ANSWER, GOOD, modelSettings, question, SDKS, stoppedServer, useModelServers } from "./harness.js";

const servers = useModelServers();

const FAULTS: [name: string, reply: ModelReply, calls: number, message: RegExp][] = [
  ["401", { status: 401 }, 1, /did not accept the key/],
  [
    "a 400 for the key",
    { status: 400, error: { message: "API key not valid." } },
    1,
    /did not accept the key/,
  ],
  ["404", { status: 404 }, 1, /does not know the model/],
  ["402", { status: 402 }, 1, /out of credit/],
  ["a 429 for credit", { status: 429, error: { code: "insufficient_quota" } }, 1, /out of credit/],
  ["400", { status: 400 }, 1, /turned the request down/],
  ["429", { status: 429 }, 1, /limiting requests/],
  ["503", { status: 503 }, 1, /having trouble/],
  ["a 502 that is not JSON", { status: 502, rawBody: "<h1>Bad gateway</h1>" }, 1, /having trouble/],
  ["a dropped connection", { fault: "dropped" }, 1, /having trouble/],
  ["an error inside a 200", { fault: "errorIn200" }, 1, /having trouble/],
  ["a refusal", { fault: "refusal" }, 1, /declined/],
  ["a safety block", { fault: "safetyBlock", json: GOOD }, 1, /declined/],
  ["truncation", { fault: "truncated", json: GOOD }, 2, /before finishing/],
  ["broken JSON", { text: '{"colour": "gre' }, 2, /could not be used/],
  ["a body that is not JSON", { rawBody: "<html>" }, 2, /could not be used/],
  ["the wrong shape", { json: { colour: 3 } }, 2, /could not be used/],
  ["an unusable answer", { json: { colour: "" } }, 2, /could not be used/],
];

describe.each(SDKS)("the chain on %s", (provider) => {
  const other = provider === "openai" ? "gemini" : "openai";
  let clock = 0;
  const chainOf = (...env: Record<string, string>[]) =>
    new ProviderChain(modelSettings(servers.primary.env(provider), ...env), () => clock);
  const withFallback = (env = {}) => chainOf(servers.fallback.env(other, "fallback"), env);
  const failureOf = (chain: ProviderChain) =>
    chain
      .modelFor()
      .ask(question())
      .catch((error) => error);

  it.each(FAULTS)("explains %s, and uses the fallback", async (_name, reply, calls, message) => {
    servers.primary.answerWith(reply);
    const error = await failureOf(chainOf());
    expect(error).toBeInstanceOf(ModelUnavailable);
    expect(error.message).toMatch(message);
    expect(servers.primary.requests).toHaveLength(calls);

    servers.fallback.answerWith({ json: GOOD });
    expect(await withFallback().modelFor().ask(question())).toMatchObject({ value: ANSWER, provider: other });
  });

  it("says when nothing listens", async () => {
    const error = await failureOf(chainOf((await stoppedServer()).env(provider)));
    expect(error.message).toMatch(/could not be reached/);
  });

  it("retries invalid output once, with the same request", async () => {
    servers.primary.answerWith({ text: "Green, I think." }, { json: GOOD });
    expect((await chainOf().modelFor().ask(question())).value).toEqual(ANSWER);
    expect(servers.primary.requests[1].raw).toBe(servers.primary.requests[0].raw);
  });

  it("leaves the fallback time to answer after a stalled body", async () => {
    servers.primary.answerWith({ fault: "stalledBody" });
    servers.fallback.answerWith({ json: GOOD });
    const model = withFallback({ SURESEND_MODEL_DEADLINE_SECONDS: "3" }).modelFor();
    expect((await model.ask(question())).provider).toBe(other);
  });

  it("makes no more calls for a check whose deadline has passed", async () => {
    servers.primary.answerWith({ fault: "silent" });
    const model = chainOf({ SURESEND_MODEL_DEADLINE_SECONDS: "0.3" }).modelFor();
    await expect(model.ask(question())).rejects.toThrow("in time");
    await expect(model.ask(question("And moss?"))).rejects.toThrow("in time");
    expect(servers.primary.requests.filter(({ user }) => user === "And moss?")).toEqual([]);
  });

  it("pauses a provider after three outages, longer if it is still down, and not once it is back", async () => {
    servers.primary.answerWith({ status: 500 });
    const chain = chainOf();
    for (let check = 0; check < 4; check++) await failureOf(chain);
    expect((await failureOf(chain)).message).toMatch(/having trouble.*again in about 30 seconds/);
    expect(servers.primary.requests).toHaveLength(3);

    clock += 30_000;
    expect((await failureOf(chain)).message).toMatch(/about 60 seconds/);
    clock += 60_000;
    servers.primary.answerWith({ json: GOOD }, { status: 500 });
    expect((await failureOf(chain)).value).toEqual(ANSWER);
    expect((await failureOf(chain)).message).not.toMatch(/again/);
  });

  it("never pauses a provider for 400s", async () => {
    servers.primary.answerWith({ status: 400 });
    const chain = chainOf();
    for (let check = 0; check < 6; check++) await failureOf(chain);
    expect(servers.primary.requests).toHaveLength(6);
  });

  it("honours a long Retry-After by using the fallback meanwhile", async () => {
    servers.primary.answerWith({ status: 429, retryAfterSeconds: 600 }, { json: GOOD });
    servers.fallback.answerWith({ json: GOOD });
    const chain = withFallback();
    const answerer = async () => (await chain.modelFor().ask(question())).provider;
    expect(await answerer()).toBe(other);
    clock += 599_000;
    expect(await answerer()).toBe(other);
    clock += 1_000;
    expect(await answerer()).toBe(provider);
  });

  it("reads a Retry-After that is a date", async () => {
    const headers = { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() };
    servers.primary.answerWith({ status: 503, headers });
    expect((await failureOf(chainOf())).message).toMatch(/again in about 60 minutes/);
  });

  it("sits out a short Retry-After", async () => {
    servers.primary.answerWith({ status: 429, retryAfterSeconds: 0.2 }, { json: GOOD });
    const chain = new ProviderChain(modelSettings(servers.primary.env(provider)));
    expect((await chain.modelFor().ask(question())).value).toEqual(ANSWER);
  });

  it("shares one call between identical requests in flight", async () => {
    servers.primary.answerWith({ json: GOOD });
    const chain = chainOf();
    await Promise.all(
      ["Grass?", "Grass?", "Moss?", "Grass?"].map((user) => chain.modelFor().ask(question(user))),
    );
    expect(servers.primary.requests.map(({ user }) => user).sort()).toEqual(["Grass?", "Moss?"]);
  });
});
