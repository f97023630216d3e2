import { ApiError, type GenerateContentResponse, GoogleGenAI, type ThinkingLevel } from "@google/genai";
import { brokenOff, failedWith, retryAfterMs, tokenTotal } from "./faults.js";
import { jsonSchemaOf } from "./json-schema.js";
import type { Complete, Completion, ProviderSettings } from "./provider.js";

const DECLINED = ["SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"];

export function connectGemini({ apiKey, baseUrl, model, reasoningEffort }: ProviderSettings): Complete {
  const client = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl } });
  const thinkingLevel = reasoningEffort?.toUpperCase() as ThinkingLevel | undefined;

  return async ({ system, user, schema }, maxTokens, signal) => {
    // The SDK's errors carry no headers, and no status at all when an error's body is broken JSON.
    let response: Response | undefined;
    const watchedFetch: typeof fetch = async (...request) => {
      response = await fetch(...request);
      return response;
    };
    try {
      const answer = await client.models.generateContent({
        model,
        contents: user,
        config: {
          systemInstruction: system,
          responseMimeType: "application/json",
          responseJsonSchema: jsonSchemaOf(schema),
          maxOutputTokens: maxTokens,
          ...(thinkingLevel && { thinkingConfig: { thinkingLevel } }),
          automaticContinuation: false,
          // Not `httpOptions.timeout`: Gemini refuses one under ten seconds.
          abortSignal: signal,
          httpOptions: { fetch: watchedFetch },
        },
      });
      return completionOf(answer);
    } catch (error) {
      if (!response || response.ok) return brokenOff(error, signal);
      const detail = error instanceof ApiError ? error.message : "";
      const delay = Number(/"retryDelay":\s*"([\d.]+)s"/.exec(detail)?.[1]) * 1000;
      return failedWith(response.status, detail, delay || retryAfterMs(response.headers));
    }
  };
}

function completionOf({
  candidates,
  promptFeedback,
  usageMetadata: usage,
}: GenerateContentResponse): Completion {
  const tokens = tokenTotal(usage?.promptTokenCount, usage?.candidatesTokenCount, usage?.thoughtsTokenCount);
  const candidate = candidates?.[0];
  const ending = candidate?.finishReason ?? "";
  if (promptFeedback?.blockReason || DECLINED.includes(ending)) return { fault: { kind: "refused" }, tokens };
  // The SDK drops an error that came inside a 200, which leaves nothing.
  if (!candidate) return { fault: { kind: "outage" }, tokens };
  if (["MAX_TOKENS", "CONTINUATION"].includes(ending)) return { fault: { kind: "truncated" }, tokens };
  if (ending !== "STOP") return { fault: { kind: "invalid" }, tokens };
  const parts = candidate.content?.parts ?? [];
  return { text: parts.map((part) => (part.thought ? "" : (part.text ?? ""))).join(""), tokens };
}
