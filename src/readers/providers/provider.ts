import type { Prompt } from "../model/model.js";

export const PROVIDER_NAMES = [
  "openai",
  "groq",
  "gemini",
  "openrouter",
  "anthropic",
  "ollama",
  "local",
] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

export interface ProviderSettings {
  name: ProviderName;
  model: string;
  baseUrl: string;
  /** Local servers need none. */
  apiKey?: string;
  reasoningEffort?: string;
}

/** The part of a prompt that is sent. */
export type Question = Omit<Prompt<unknown>, "usable">;

export type FaultKind =
  | "unreachable"
  | "timeout"
  | "busy"
  | "outage"
  | "key"
  | "model"
  | "credit"
  | "context"
  | "plan"
  | "rejected"
  | "refused"
  | "truncated"
  | "invalid";

export interface ProviderFault {
  kind: FaultKind;
  status?: number;
  retryAfterMs?: number;
  /** By how many tokens the request, with the room for its answer, was too large. */
  excess?: number;
  /** The provider's own words. They may repeat the request, so they are never logged or stored. */
  detail?: string;
}

/** `tokens` is missing when the provider may have charged for the call but did not say how much. */
export type Completion = { text: string; tokens?: number } | { fault: ProviderFault; tokens?: number };

/** One request to one provider, never repeated. */
export type Complete = (prompt: Question, maxTokens: number, signal: AbortSignal) => Promise<Completion>;
