import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ProviderName } from "../../src/readers/providers/provider.js";

export interface ModelRequest {
  protocol: "openai" | "gemini";
  path: string;
  headers: IncomingHttpHeaders;
  /** The body exactly as it arrived. */
  raw: string;
  body: Record<string, unknown>;
  system: string;
  user: string;
  /** The output's JSON Schema, when the request gives one. */
  schema?: { properties?: Record<string, unknown> };
}

/** What the server does, put into the terms of whichever protocol was spoken. */
export interface ModelReply {
  /** The model's output, as a value or as its exact text. */
  json?: unknown;
  text?: string;
  /** `null` leaves usage out. */
  tokens?: { prompt: number; output: number; thinking?: number } | null;
  /** An error status, with the fields of its error object. */
  status?: number;
  error?: Record<string, unknown>;
  retryAfterSeconds?: number;
  headers?: Record<string, string>;
  /** The whole HTTP body, in place of the protocol's own. */
  rawBody?: string;
  fault?: "silent" | "stalledBody" | "dropped" | "errorIn200" | "truncated" | "refusal" | "safetyBlock";
  delayMs?: number;
}

export type Responder = ModelReply | ((request: ModelRequest) => ModelReply | Promise<ModelReply>);

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;

/** A stand-in for OpenAI-compatible providers and for Gemini, on loopback. It records every request. */
export async function startModelServer(initial: Responder = { status: 500 }) {
  const requests: ModelRequest[] = [];
  let queued: Responder[] = [];
  let standing = initial;

  const server = createServer(async (incoming, response) => {
    const raw = await readText(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const request = parseRequest(incoming.url ?? "", incoming.headers, raw);
    requests.push(request);
    const responder = queued.shift() ?? standing;
    const reply = typeof responder === "function" ? await responder(request) : responder;
    if (reply.delayMs) await sleep(reply.delayMs);
    send(response, request.protocol, reply);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    requests,
    /** Settings that make this server the primary provider, or the fallback. */
    env(provider: ProviderName = "openai", role: "primary" | "fallback" = "primary"): Record<string, string> {
      const prefix = provider.toUpperCase();
      return {
        [role === "primary" ? "AI_PROVIDER" : "AI_FALLBACK_PROVIDER"]: provider,
        [`${prefix}_BASE_URL`]: provider === "gemini" ? url : `${url}/v1`,
        [`${prefix}_API_KEY`]: `${provider}-test-key`,
        [`${prefix}_MODEL`]: "stand-in",
      };
    },
    /** Answers with each in turn, then with the last for good. Forgets the requests so far. */
    answerWith(...responders: [Responder, ...Responder[]]): void {
      requests.length = 0;
      queued = responders.slice(0, -1);
      standing = responders.at(-1) ?? initial;
    },
    /** Afterwards its address refuses connections. */
    async stop(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

function parseRequest(path: string, headers: IncomingHttpHeaders, raw: string): ModelRequest {
  const body = JSON.parse(raw || "{}");
  const common = { path, headers, raw, body };
  if (path.includes(":generateContent")) {
    return {
      ...common,
      protocol: "gemini",
      system: body.systemInstruction?.parts[0].text,
      user: body.contents?.[0].parts[0].text,
      schema: body.generationConfig?.responseJsonSchema,
    };
  }
  const [system, user] = body.messages ?? [];
  const schema = body.response_format?.json_schema?.schema;
  return { ...common, protocol: "openai", system: system?.content, user: user?.content, schema };
}

function send(response: ServerResponse, protocol: ModelRequest["protocol"], reply: ModelReply): void {
  const { fault, status = 200, retryAfterSeconds } = reply;
  if (fault === "silent") return;
  const headers: Record<string, string> = { "content-type": "application/json", ...reply.headers };
  if (retryAfterSeconds && protocol === "openai") headers["retry-after"] = String(retryAfterSeconds);
  response.writeHead(status, headers);
  if (fault === "stalledBody" || fault === "dropped") {
    response.write('{"id":', () => fault === "dropped" && response.destroy());
    return;
  }
  const failed = status !== 200 || fault === "errorIn200";
  const body = failed
    ? errorBody(protocol, reply)
    : protocol === "gemini"
      ? geminiBody(reply)
      : openAiBody(reply);
  response.end(reply.rawBody ?? JSON.stringify(body));
}

function errorBody(
  protocol: ModelRequest["protocol"],
  { status = 502, error, retryAfterSeconds }: ModelReply,
): object {
  const retryInfo = {
    "@type": "type.googleapis.com/google.rpc.RetryInfo",
    retryDelay: `${retryAfterSeconds}s`,
  };
  const details = protocol === "gemini" && retryAfterSeconds ? [retryInfo] : undefined;
  return { error: { code: status, message: "The stand-in was told to fail.", details, ...error } };
}

const USUAL_TOKENS: ModelReply["tokens"] = { prompt: 1000, output: 200 };

function openAiBody({ json, text = JSON.stringify(json), fault, tokens = USUAL_TOKENS }: ModelReply): object {
  const ending = fault === "truncated" ? "length" : fault === "safetyBlock" ? "content_filter" : "stop";
  const message =
    fault === "refusal" ? { content: null, refusal: "I can't help with that." } : { content: text };
  const thinking = tokens?.thinking ?? 0;
  const usage = tokens && {
    prompt_tokens: tokens.prompt,
    completion_tokens: tokens.output + thinking,
    completion_tokens_details: { reasoning_tokens: thinking },
  };
  return {
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason: ending }],
    usage: usage ?? undefined,
  };
}

function geminiBody({ json, text = JSON.stringify(json), fault, tokens = USUAL_TOKENS }: ModelReply): object {
  const usageMetadata = tokens
    ? {
        promptTokenCount: tokens.prompt,
        candidatesTokenCount: tokens.output,
        thoughtsTokenCount: tokens.thinking,
      }
    : undefined;
  if (fault === "safetyBlock") return { promptFeedback: { blockReason: "SAFETY" }, usageMetadata };
  const finishReason =
    fault === "truncated" ? "MAX_TOKENS" : fault === "refusal" ? "PROHIBITED_CONTENT" : "STOP";
  return { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }], usageMetadata };
}
