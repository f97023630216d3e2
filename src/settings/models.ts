import type { ChainSettings } from "../readers/providers/chain.js";
import { PROVIDER_NAMES, type ProviderName, type ProviderSettings } from "../readers/providers/provider.js";
import type { Env } from "./env.js";

export interface ModelSettings extends ChainSettings {
  checksPerMinute: number;
  /** For each workspace and UTC day. */
  dailyTokens: { slack: number; api: number; watch: number };
}

interface Defaults {
  baseUrl?: string;
  model?: string;
  /** Goes with the default model only, since other models may refuse it. */
  reasoningEffort?: string;
}

const DEFAULTS: Record<ProviderName, Defaults> = {
  openai: { baseUrl: "https://api.openai.com/v1", model: "gpt-5.4-mini", reasoningEffort: "low" },
  groq: { baseUrl: "https://api.groq.com/openai/v1", model: "openai/gpt-oss-120b", reasoningEffort: "low" },
  gemini: {
    baseUrl: "https://generativelanguage.googleapis.com",
    model: "gemini-flash-latest",
    reasoningEffort: "low",
  },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1" },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", model: "claude-sonnet-4-6" },
  ollama: { baseUrl: "http://127.0.0.1:11434/v1" },
  local: {},
};

/** With no AI_PROVIDER there are no providers, whatever keys the environment holds. */
export function readModelSettings(env: Env): ModelSettings {
  const primary = readName(env, "AI_PROVIDER");
  const fallback = readName(env, "AI_FALLBACK_PROVIDER");
  if (fallback && !env.text("AI_PROVIDER")) {
    env.problem("AI_FALLBACK_PROVIDER is set, but AI_PROVIDER is not. Set both, or only AI_PROVIDER.");
  } else if (fallback && fallback === primary) {
    env.problem("AI_FALLBACK_PROVIDER must differ from AI_PROVIDER.");
  }
  const names = primary ? [...new Set([primary, fallback ?? primary])] : [];
  return {
    providers: names.map((name) => readProvider(env, name)),
    deadlineMs: Math.min(env.number("SURESEND_MODEL_DEADLINE_SECONDS", 20, 0.1), 3600) * 1000,
    checksPerMinute: Math.floor(env.number("SURESEND_CHECKS_PER_MINUTE", 60, 1)),
    dailyTokens: {
      // About 10,000 a check, for 40 agents who make 100 checks each.
      slack: Math.floor(env.number("SURESEND_DAILY_TOKENS", 40_000_000)),
      api: Math.floor(env.number("SURESEND_API_DAILY_TOKENS", 2_000_000)),
      watch: Math.floor(env.number("SURESEND_WATCH_DAILY_TOKENS", 10_000_000)),
    },
  };
}

function readName(env: Env, setting: string): ProviderName | undefined {
  const value = env.text(setting)?.toLowerCase();
  const name = PROVIDER_NAMES.find((known) => known === value);
  if (value && !name && value !== "builtin") {
    env.problem(`${setting} must be one of ${PROVIDER_NAMES.join(", ")}, or be left unset.`);
  }
  return name;
}

function readProvider(env: Env, name: ProviderName): ProviderSettings {
  const prefix = name.toUpperCase();
  const defaults = DEFAULTS[name];
  const needed = (suffix: string, value: string | undefined): string => {
    if (!value) env.problem(`${prefix}_${suffix} is needed to use ${name}.`);
    return value ?? "";
  };

  const baseUrl = needed("BASE_URL", env.text(`${prefix}_BASE_URL`) ?? defaults.baseUrl).replace(/\/+$/, "");
  if (baseUrl && !(/^https?:\/\/[^@]+$/i.test(baseUrl) && URL.canParse(baseUrl))) {
    env.problem(`${prefix}_BASE_URL must be an http:// or https:// address, with no user name or password.`);
  }
  const apiKey = env.text(`${prefix}_API_KEY`);
  const keyless =
    name === "ollama" || name === "local" || (name === "openai" && baseUrl !== defaults.baseUrl);
  if (!keyless) needed("API_KEY", apiKey);
  if (apiKey && /[^!-~]/.test(apiKey)) {
    env.problem(`${prefix}_API_KEY holds a space or an unusual character. Copy the key again.`);
  }
  const model = needed("MODEL", env.text(`${prefix}_MODEL`) ?? defaults.model);
  const reasoningEffort =
    env.text(`${prefix}_REASONING_EFFORT`)?.toLowerCase() ??
    (model === defaults.model ? defaults.reasoningEffort : undefined);
  return { name, baseUrl, apiKey, model, reasoningEffort };
}
