import type { Completion, FaultKind, ProviderFault, ProviderName, ProviderSettings } from "./provider.js";

const TITLES: Record<ProviderName, string> = {
  openai: "OpenAI",
  groq: "Groq",
  gemini: "Gemini",
  openrouter: "OpenRouter",
  anthropic: "Anthropic",
  ollama: "Ollama",
  local: "The local model",
};

const WHAT_HAPPENED: Record<FaultKind, string> = {
  unreachable: "could not be reached",
  timeout: "did not answer in time",
  busy: "is limiting requests",
  outage: "is having trouble",
  key: "did not accept the key",
  model: "does not know the model, or the address is wrong",
  credit: "says that the account is out of credit",
  context: "had no room for the whole request",
  plan: "refused a request that is larger than the account's plan allows",
  rejected: "turned the request down",
  refused: "declined to read this",
  truncated: "stopped before finishing its answer",
  invalid: "gave an answer that could not be used",
};

const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SSL/;
const GATEWAY_TIMEOUTS = [408, 504, 524];
/** Servers share no code for this, so these are the words of llama.cpp, OpenAI, vLLM, Anthropic and Gemini. */
const NO_ROOM =
  /exceed_context_size|context_length_exceeded|maximum context length|prompt is too long|input token count.{0,30}exceeds/i;
const NO_CREDIT = /insufficient_quota|credit balance|credits are depleted|spending cap/i;
/** The limit and then the size, as in "Limit 8000, Requested 9500". */
const LIMIT_AND_SIZE = /(?:Limit|context length is) (\d+)\D{1,40}requested (?:about )?(\d+)/i;

/** A sentence for the agent. */
export function describeFault({ name }: ProviderSettings, { kind }: ProviderFault): string {
  return `${TITLES[name]} ${WHAT_HAPPENED[kind]}.`;
}

/** A sentence for whoever runs the server. */
export function adviceFor({ name, model }: ProviderSettings, { kind }: ProviderFault): string {
  const prefix = name.toUpperCase();
  switch (kind) {
    case "key":
      return `Set ${prefix}_API_KEY to a key that may use "${model}", then restart SureSend.`;
    case "model":
      return `Check ${prefix}_MODEL (now "${model}") and ${prefix}_BASE_URL, then restart SureSend.`;
    case "credit":
      return "Add credit, or raise the account's spending limit.";
    case "context":
      return "Give the model a context of 20,000 tokens or more: OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp, --max-model-len for vLLM.";
    case "plan":
      return "One check can need 15,000 tokens at once. Move to a plan that allows more tokens a minute, or set AI_PROVIDER to another provider.";
    case "unreachable":
      return `Check ${prefix}_BASE_URL, and that this machine can connect to it.`;
    case "timeout":
      return `Raise SURESEND_MODEL_DEADLINE_SECONDS, or set ${prefix}_MODEL to a faster model.`;
    case "busy":
    case "outage":
      return "Try again later. AI_FALLBACK_PROVIDER names a second provider for such times.";
    default:
      return `Set ${prefix}_MODEL to a model with structured output, and check ${prefix}_REASONING_EFFORT.`;
  }
}

/** An error answer. Providers do not charge for one, unless a gateway gave up while the model worked. */
export function failedWith(status: number, detail: string, retryAfter?: number): Completion {
  const fault: ProviderFault = { kind: kindOf(status, detail), status, detail, retryAfterMs: retryAfter };
  if (fault.kind === "plan" || fault.kind === "context") fault.excess = excessIn(detail);
  const ran = GATEWAY_TIMEOUTS.includes(status) || fault.kind === "truncated";
  return { fault, tokens: ran ? undefined : 0 };
}

/** A call that ended with no answer that the SDK could read. */
export function brokenOff(error: unknown, signal: AbortSignal): Completion {
  if (signal.aborted) return { fault: { kind: "timeout" } };
  if (error instanceof SyntaxError) return { fault: { kind: "invalid" } };
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    const code = "code" in cause ? String(cause.code) : "";
    if (NEVER_CONNECTED.test(code)) return { fault: { kind: "unreachable", detail: code }, tokens: 0 };
  }
  return { fault: { kind: "outage" } };
}

/** `Retry-After` holds seconds or a date. */
export function retryAfterMs(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after")?.trim();
  if (!value) return undefined;
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return wait > 0 ? wait : undefined;
}

/** The sum of a provider's counts, when it gave any that make sense. */
export function tokenTotal(...counts: unknown[]): number | undefined {
  const given = counts.filter((count): count is number => Number.isSafeInteger(count) && Number(count) > 0);
  return given.length > 0 ? given.reduce((sum, count) => sum + count) : undefined;
}

function excessIn(detail: string): number | undefined {
  const [, limit, size] = LIMIT_AND_SIZE.exec(detail) ?? [];
  const excess = Number(size) - Number(limit);
  return excess > 0 ? excess : undefined;
}

function kindOf(status: number, detail: string): FaultKind {
  if (NO_ROOM.test(detail)) return "context";
  if (status >= 500) return "outage";
  if (status === 408) return "timeout";
  // Groq's word for a generation that failed, most often for want of tokens.
  if (/json_validate_failed/.test(detail)) return "truncated";
  if (status === 402 || NO_CREDIT.test(detail)) return "credit";
  // OpenAI says so with a 429, though waiting cannot help.
  if (status === 413 || /request too large/i.test(detail)) return "plan";
  if (status === 429) return "busy";
  if (/moderation|flagged|content_filter/i.test(detail)) return "refused";
  if (
    status === 404 ||
    /model_not_found|model_decommissioned|not a valid model|invalid model/i.test(detail)
  ) {
    return "model";
  }
  // Gemini answers a wrong key with 400.
  if (status === 401 || status === 403 || /API_KEY_INVALID|API key (?:not valid|expired)/.test(detail))
    return "key";
  return "rejected";
}
