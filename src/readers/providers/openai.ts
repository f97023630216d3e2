import OpenAI, { APIError } from "openai";
import { zodResponseFormat } from "openai/helpers/zod";
import { z } from "zod";
import { brokenOff, failedWith, retryAfterMs, tokenTotal } from "./faults.js";
import { jsonSchemaOf } from "./json-schema.js";
import type { Complete, Completion, ProviderName, ProviderSettings, Question } from "./provider.js";

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming & { provider?: { require_parameters: boolean } };

/** OPENAI_BASE_URL may name one of these, which then gets its own kind of request. */
const HOSTS: Record<string, ProviderName> = {
  "api.groq.com": "groq",
  "openrouter.ai": "openrouter",
  "api.anthropic.com": "anthropic",
};
const LOCAL: ProviderName[] = ["ollama", "local"];
const SMALL_CONTEXTS = [2048, 4096];
const NO_SCHEMA_SUPPORT =
  /(?:not support|unsupported|unavailable).{0,60}(?:json_schema|response.format)|json_schema.{0,40}not supported/i;

const errorSchema = z.looseObject({ code: z.unknown().optional() }).or(z.string());
/** Compatible servers leave fields out, and OpenRouter puts errors inside a 200. */
const answerSchema = z.object({
  error: errorSchema.nullish(),
  choices: z
    .array(
      z.object({
        error: errorSchema.nullish(),
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).nullish(),
      }),
    )
    .nullish(),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
});

/** The SDK drops an error's body unless it is under `error`, and some servers put it at the top. */
class CompatibleClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    const isWrapped = !body || Object.hasOwn(body, "error");
    return super.makeStatusError(status, isWrapped ? body : { error: body }, message, headers);
  }
}

/** OpenAI, and every provider that speaks its chat protocol. */
export function connectOpenAi(settings: ProviderSettings): Complete {
  const dialect = HOSTS[new URL(settings.baseUrl).hostname] ?? settings.name;
  const apiKey = settings.apiKey ?? "none";
  // Left to itself the SDK reads OpenAI's own settings from the environment and sends them to anyone.
  const client = new CompatibleClient({
    apiKey,
    baseURL: settings.baseUrl,
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders:
      settings.name === "openai"
        ? undefined
        : { ...withoutCustomHeaders(), authorization: `Bearer ${apiKey}` },
    maxRetries: 0,
    logLevel: "off",
  });
  let takesSchema = true;

  const complete: Complete = async (prompt, maxTokens, signal) => {
    const body = bodyOf(prompt, settings, dialect, maxTokens, takesSchema);
    try {
      // The SDK's own timeout ends once headers arrive, so only the signal catches a stalled body.
      const answer: unknown = await client.chat.completions.create(body, { signal });
      return completionOf(answer, LOCAL.includes(dialect) ? JSON.stringify(body.messages).length : 0);
    } catch (error) {
      if (!(error instanceof APIError) || !error.status) return brokenOff(error, signal);
      const detail = [error.message, error.code, error.type].filter(Boolean).join(" ");
      if (
        error.status === 400 &&
        body.response_format?.type === "json_schema" &&
        NO_SCHEMA_SUPPORT.test(detail)
      ) {
        takesSchema = false;
        return complete(prompt, maxTokens, signal);
      }
      return failedWith(error.status, detail, retryAfterMs(error.headers));
    }
  };
  return complete;
}

/** No temperature or other sampling setting is sent: reasoning models refuse them. */
function bodyOf(
  { name, system, user, schema }: Question,
  { model, reasoningEffort }: ProviderSettings,
  dialect: ProviderName,
  maxTokens: number,
  takesSchema: boolean,
): Body {
  // Anthropic ignores `response_format`, and local servers enforce it without showing it to the model.
  const describesSchema = !takesSchema || dialect === "anthropic" || LOCAL.includes(dialect);
  const instructions = describesSchema
    ? `${system}\n\nAnswer with one JSON object that fits this JSON Schema, and nothing else:\n${JSON.stringify(jsonSchemaOf(schema))}`
    : system;
  const body: Body = {
    model,
    messages: [
      { role: "system", content: instructions },
      { role: "user", content: user },
    ],
  };
  if (dialect !== "anthropic") {
    body.response_format = takesSchema ? formatOf(schema, name) : { type: "json_object" };
  }
  body[dialect === "openai" || dialect === "groq" ? "max_completion_tokens" : "max_tokens"] = maxTokens;
  if (dialect === "openrouter") body.provider = { require_parameters: true };
  if (reasoningEffort) body.reasoning_effort = reasoningEffort as OpenAI.ReasoningEffort;
  return body;
}

function completionOf(answer: unknown, sentToLocal: number): Completion {
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success) return { fault: { kind: "invalid" } };
  const { choices, usage } = parsed.data;
  const choice = choices?.[0];
  const tokens = tokenTotal(usage?.prompt_tokens, usage?.completion_tokens);
  const error = parsed.data.error ?? choice?.error;
  if (error || choice?.finish_reason === "error") {
    const code = typeof error === "object" ? Number(error?.code) : 0;
    return { ...failedWith(code >= 400 && code < 600 ? code : 502, JSON.stringify(error ?? "")), tokens };
  }
  if (lostItsStart(sentToLocal, usage?.prompt_tokens ?? 0)) return { fault: { kind: "context" }, tokens };
  if (choice?.message?.refusal || ["content_filter", "refusal"].includes(choice?.finish_reason ?? "")) {
    return { fault: { kind: "refused" }, tokens };
  }
  if (choice?.finish_reason === "length") return { fault: { kind: "truncated" }, tokens };
  return { text: choice?.message?.content ?? "", tokens };
}

/** Ollama silently cuts a request to fit its context, and then reports about that many tokens. */
function lostItsStart(characters: number, promptTokens: number): boolean {
  return SMALL_CONTEXTS.some((size) => Math.abs(promptTokens - size) <= 8 && characters > size * 4.5);
}

function withoutCustomHeaders(): Record<string, null> {
  const lines = (process.env.OPENAI_CUSTOM_HEADERS ?? "").split("\n").filter((line) => line.includes(":"));
  return Object.fromEntries(
    lines.map((line) => [line.slice(0, line.indexOf(":")).trim().toLowerCase(), null]),
  );
}

const formats = new WeakMap<object, Body["response_format"]>();

/** Converting a schema takes a millisecond or two, so it is done once. */
function formatOf(...[schema, name]: Parameters<typeof zodResponseFormat>): Body["response_format"] {
  if (!formats.has(schema)) formats.set(schema, zodResponseFormat(schema, name));
  return formats.get(schema);
}
