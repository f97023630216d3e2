import { describe, expect, it } from "vitest";
import { modelSettings } from "./harness.js";

describe("model settings", () => {
  it("use no provider until one is named, whatever keys are set", () => {
    expect(modelSettings({ OPENAI_API_KEY: "k", AI_FALLBACK_PROVIDER: "" })).toEqual({
      providers: [],
      deadlineMs: 20_000,
      checksPerMinute: 60,
      dailyTokens: { slack: 40_000_000, api: 2_000_000, watch: 10_000_000 },
    });
  });

  it("put the fallback after the primary, and set a reasoning effort only for a default model", () => {
    const { providers } = modelSettings({
      AI_PROVIDER: " Groq ",
      GROQ_API_KEY: "a",
      AI_FALLBACK_PROVIDER: "gemini",
      GEMINI_API_KEY: "b",
      GEMINI_MODEL: "other",
    });
    expect(providers).toMatchObject([
      { name: "groq", baseUrl: "https://api.groq.com/openai/v1", reasoningEffort: "low" },
      { name: "gemini", model: "other", reasoningEffort: undefined },
    ]);
  });

  it("need no key for a server of one's own", () => {
    const { providers } = modelSettings({
      AI_PROVIDER: "openai",
      OPENAI_BASE_URL: "http://models.example/v1/",
    });
    expect(providers).toMatchObject([{ baseUrl: "http://models.example/v1", apiKey: undefined }]);
  });

  it.each([
    [{ AI_PROVIDER: "chatbot" }, /AI_PROVIDER must be one of openai, groq/],
    [{ AI_PROVIDER: "openrouter" }, /OPENROUTER_API_KEY is needed.*OPENROUTER_MODEL is needed/s],
    [{ AI_PROVIDER: "local", LOCAL_MODEL: "m" }, /LOCAL_BASE_URL is needed/],
    [
      { AI_PROVIDER: "ollama", OLLAMA_MODEL: "m", OLLAMA_BASE_URL: "box:11434" },
      /OLLAMA_BASE_URL must be an http/,
    ],
    [{ AI_PROVIDER: "openai", OPENAI_API_KEY: "“key”" }, /OPENAI_API_KEY holds/],
    [{ AI_FALLBACK_PROVIDER: "groq" }, /AI_PROVIDER is not/],
    [{ AI_PROVIDER: "groq", GROQ_API_KEY: "k", AI_FALLBACK_PROVIDER: "groq" }, /must differ/],
    [{ SURESEND_DAILY_TOKENS: "lots" }, /SURESEND_DAILY_TOKENS must be a number/],
  ])("name what is wrong with %j", (values, message) => {
    expect(() => modelSettings(values)).toThrow(message);
  });
});
