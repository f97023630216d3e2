import { afterEach, describe, expect, it, vi } from "vitest";
import { reportSchema } from "../../src/readers/model/schema.js";
import { ProviderChain } from "../../src/readers/providers/chain.js";
import { PROVIDER_NAMES, type ProviderName } from "../../src/readers/providers/provider.js";
import { reportOf } from "../support/report.js";
import { onSmallPlan } from "./fault-table.js";
import { ANSWER, GOOD, modelSettings, question, useModelServers } from "./harness.js";

const servers = useModelServers();
afterEach(() => vi.unstubAllEnvs());

const modelOn = (provider: ProviderName, env = {}) =>
  new ProviderChain(modelSettings(servers.primary.env(provider), env)).modelFor();

async function requestTo(provider: ProviderName, env = {}) {
  servers.primary.answerWith({ json: GOOD });
  expect(await modelOn(provider, env).ask(question())).toEqual({
    value: ANSWER,
    provider,
    model: "stand-in",
  });
  return servers.primary.requests[0];
}

describe.each(PROVIDER_NAMES)("a request to %s", (provider) => {
  it("is the same each time, and sets no sampling", async () => {
    const [first, second] = [await requestTo(provider), await requestTo(provider)];
    expect(second.raw).toBe(first.raw);
    expect(first.raw).not.toMatch(/temperature|top_?p|penalty|logprobs|"stop"|seed/i);
    expect(first.user).toBe("What colour is grass?");
    expect(JSON.stringify(first.headers)).toContain(`${provider}-test-key`);
  });

  it("carries the reading's schema", async () => {
    servers.primary.answerWith({ json: reportOf() });
    await modelOn(provider).ask({ name: "reading", system: "Read.", user: "R1", schema: reportSchema });
    expect(servers.primary.requests[0].raw).toContain("unanswered");
  });
});

describe("each provider's dialect", () => {
  it.each(["openai", "groq"] as const)(
    "gives %s a strict schema and max_completion_tokens",
    async (provider) => {
      const { body } = await requestTo(provider, { [`${provider.toUpperCase()}_REASONING_EFFORT`]: "Low" });
      expect(body).toMatchObject({
        response_format: { type: "json_schema", json_schema: { name: "colour", strict: true } },
        max_completion_tokens: 3750,
        reasoning_effort: "low",
      });
      expect(body).not.toHaveProperty("max_tokens");
    },
  );

  it("has OpenRouter route only to hosts that honour the schema", async () => {
    expect((await requestTo("openrouter")).body).toMatchObject({ provider: { require_parameters: true } });
  });

  it.each(["anthropic", "ollama", "local"] as const)(
    "shows %s the schema in the prompt",
    async (provider) => {
      const { body, system, schema } = await requestTo(provider);
      expect(system).toContain('"required":["colour"');
      expect(body.max_tokens).toBe(5750);
      expect(schema === undefined).toBe(provider === "anthropic");
    },
  );

  it("gives Gemini only keywords that it knows, a thinking level and no timeout", async () => {
    const { body, raw, path, headers } = await requestTo("gemini", { GEMINI_REASONING_EFFORT: "low" });
    expect(path).toBe("/v1beta/models/stand-in:generateContent");
    expect(body.generationConfig).toMatchObject({
      responseMimeType: "application/json",
      thinkingConfig: { thinkingLevel: "LOW" },
    });
    expect(raw).toContain('"enum":["plain"]');
    expect(raw).not.toMatch(/"const"|\$schema|thinkingBudget/);
    expect(headers).not.toHaveProperty("x-server-timeout");
  });

  it("keeps OpenAI's own settings from other providers", async () => {
    vi.stubEnv("OPENAI_API_KEY", "leaked-key");
    vi.stubEnv("OPENAI_ORG_ID", "leaked-org");
    vi.stubEnv("OPENAI_PROJECT_ID", "leaked-project");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Gateway: leaked-header\nAuthorization: leaked-auth");
    const { headers } = await requestTo("ollama", { OLLAMA_API_KEY: "" });
    expect(JSON.stringify(headers)).not.toContain("leaked");
  });

  it("falls back to JSON mode, for good, on a model that takes no schema", async () => {
    const error = { message: "This model does not support response format `json_schema`." };
    servers.primary.answerWith({ status: 400, error }, { json: GOOD });
    const model = modelOn("groq");
    await model.ask(question());
    await model.ask(question("And moss?"));
    const formats = servers.primary.requests.map(
      ({ body }) => (body.response_format as { type: string }).type,
    );
    expect(formats).toEqual(["json_schema", "json_object", "json_object"]);
    expect(servers.primary.requests[1].system).toContain("JSON Schema");
  });

  it("gives Groq more room once after a failed generation", async () => {
    servers.primary.answerWith({ status: 400, error: { code: "json_validate_failed" } }, { json: GOOD });
    await modelOn("groq").ask(question());
    expect(servers.primary.requests.map(({ body }) => body.max_completion_tokens)).toEqual([5750, 16000]);
  });

  it("asks for room in proportion to the reply, and to the thinking that is set", async () => {
    servers.primary.answerWith({ json: GOOD });
    for (const [sentences, GROQ_REASONING_EFFORT] of [
      [1, "low"],
      [12, "low"],
      [12, "high"],
      [500, "low"],
    ] as const) {
      await modelOn("groq", { GROQ_REASONING_EFFORT }).ask({ ...question(), sentences });
    }
    expect(servers.primary.requests.map(({ body }) => body.max_completion_tokens)).toEqual([
      2400, 4050, 10_050, 16_000,
    ]);
  });

  it("blames the plan, not the model, when the room that it leaves is too little", async () => {
    servers.primary.answerWith(onSmallPlan(8000, 7000, () => ({ fault: "truncated", text: "{" })));
    await expect(modelOn("groq").ask(question())).rejects.toThrow("plan allows");
    expect(servers.primary.requests).toHaveLength(2);
  });

  it("reads JSON that comes fenced or after thinking aloud", async () => {
    servers.primary.answerWith({ text: '<think>{maybe}</think>Here:\n```json\n{"colour":"green"}\n```' });
    expect((await modelOn("anthropic").ask(question())).value).toEqual(ANSWER);
  });

  it("does not trust an answer to a request that Ollama cut short", async () => {
    servers.primary.answerWith({ json: GOOD, tokens: { prompt: 4096, output: 20 } });
    await expect(modelOn("ollama").ask(question("word ".repeat(5000)))).rejects.toThrow("no room");
  });
});
