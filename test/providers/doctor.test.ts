import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { diagnose } from "../../src/cli/doctor/diagnose.js";
import type { Environment } from "../../src/settings/environment.js";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import type { ModelRequest } from "../support/model-server.js";
import { reportOf } from "../support/report.js";
import { DOCS, onSmallPlan } from "./fault-table.js";
import { stoppedServer, useModelServers } from "./harness.js";

const servers = useModelServers();
let test: TestApp;
let scratch: string;

beforeAll(async () => {
  test = await startTestApp({ docs: DOCS });
  await test.settle();
  scratch = await mkdtemp(join(tmpdir(), "suresend-doctor-"));
});
afterAll(async () => {
  await test.stop();
  await rm(scratch, { recursive: true });
});

async function report(...environments: Environment[]) {
  const lines: string[] = [];
  for await (const { state, subject, text } of diagnose(Object.assign({}, ...environments))) {
    lines.push(`${state} ${subject}: ${text}`);
  }
  return lines.join("\n");
}

const readsAll = ({ user }: ModelRequest) => ({
  json: reportOf(user.match(/^R\d+ /gm)?.map(() => "chat")),
});

describe("the doctor", () => {
  it("finds nothing wrong beside a running server, and sends providers none of the docs", async () => {
    servers.primary.answerWith(readsAll);
    servers.fallback.answerWith(readsAll);
    const models = { ...servers.primary.env("groq"), ...servers.fallback.env("gemini", "fallback") };
    const found = await report(test.env, models, { SLACK_APP_TOKEN: test.slack.appToken });
    expect(found.match(/^\w+ \w+/gm)).toEqual(
      ["Settings", "Database", "Docs", "Slack", "Slack", "Model", "Model"].map((subject) => `ok ${subject}`),
    );
    expect(servers.primary.requests[0].raw).not.toContain("Day passes");
  });

  it("passes a fresh checkout without creating anything", async () => {
    const found = await report({ SURESEND_DATA: join(scratch, "data") });
    expect(found).not.toContain("failed");
    expect(found).toMatch(/simulated Slack.*built-in reader/s);
    expect(existsSync(join(scratch, "data"))).toBe(false);
  });

  it("names wrong settings and still tests the rest", async () => {
    expect(await report(test.env, { AI_PROVIDER: "groq" })).toMatch(
      /failed Settings.*GROQ_API_KEY.*ok Database.*ok Slack.*note Model: Not tested/s,
    );
  });

  it("names a wrong key without showing it, and a provider that is not there", async () => {
    servers.primary.answerWith({ status: 401, error: { message: "Incorrect key openai-test-key" } });
    const found = await report(
      test.env,
      servers.primary.env(),
      (await stoppedServer()).env("gemini", "fallback"),
    );
    expect(found).toMatch(/failed Model: OpenAI did not accept the key. Set OPENAI_API_KEY/);
    expect(found).toMatch(/failed Model: Gemini could not be reached. Check GEMINI_BASE_URL/);
    expect(found).not.toContain("test-key");
  });

  it("shows up a local model's small context", async () => {
    servers.primary.answerWith({ json: reportOf(["chat"]), tokens: { prompt: 4096, output: 9 } });
    expect(await report(test.env, servers.primary.env("ollama"))).toContain("OLLAMA_CONTEXT_LENGTH");
  });

  it("reads a reply of real length, and names a plan that is too small for it", async () => {
    servers.primary.answerWith(onSmallPlan(8000, 8500, readsAll));
    const found = await report(servers.primary.env("groq"), { SURESEND_DATA: join(scratch, "data") });
    expect(found).toMatch(/failed Model: Groq .* plan allows.*tokens a minute/);
    expect(found).not.toContain("GROQ_MODEL");
    const { user } = servers.primary.requests[0];
    expect(user.match(/^R\d+ /gm)?.length).toBeGreaterThanOrEqual(10);
    expect(user.length).toBeGreaterThan(15_000);
  });

  const tooLong = "This model's maximum context length is 4096 tokens. However, you requested 13000 tokens.";
  it.each([
    ["llama.cpp", "local", { status: 400, error: { type: "exceed_context_size_error" } }, "--ctx-size"],
    ["vLLM", "local", { status: 400, error: { message: tooLong } }, "--max-model-len"],
    [
      "an older vLLM",
      "local",
      { status: 400, rawBody: JSON.stringify({ object: "error", message: tooLong }) },
      "--max-model-len",
    ],
    ["OpenAI", "openai", { status: 400, error: { code: "context_length_exceeded" } }, "no room"],
    [
      "OpenAI's plan",
      "openai",
      { status: 429, error: { message: "Request too large for m" } },
      "plan allows",
    ],
    [
      "Gemini",
      "gemini",
      { status: 429, error: { message: "Your prepayment credits are depleted." } },
      "Add credit",
    ],
    [
      "Gemini's quota",
      "gemini",
      { status: 429, error: { message: "Check your plan and billing." } },
      "limiting",
    ],
  ] as const)("names the cause of a refusal by %s", async (_, provider, reply, cause) => {
    servers.primary.answerWith(reply);
    expect(await report(servers.primary.env(provider), { SURESEND_DATA: join(scratch, "data") })).toContain(
      cause,
    );
  });

  it("names a refused Slack token, and missing scopes", async () => {
    expect(await report(test.env, { SLACK_BOT_TOKEN: "xoxb-revoked" })).toMatch(
      /failed Slack: Slack refused SLACK_BOT_TOKEN \(invalid_auth\)/,
    );
    test.slack.workspace.scopes.delete("files:read");
    expect(await report(test.env)).toMatch(/failed Slack: .* lacks files:read\. Update the app/);
  });

  it("names a missing docs folder, and each doc that cannot be read", async () => {
    const folder = join(scratch, "docs");
    expect(await report(test.env, { SURESEND_DOCS: folder })).toMatch(/failed Docs: .* does not exist/);
    await writeFiles(folder, { ...DOCS, "broken.md": "---\nverified: [\n---\nText." });
    expect(await report(test.env, { SURESEND_DOCS: folder })).toMatch(
      /ok Docs: 1 read.*\nfailed Docs: broken.md/,
    );
  });

  it("names a database that is down, without its password, and a data folder that is a file", async () => {
    const { host } = new URL((await stoppedServer()).url);
    const found = await report(test.env, { DATABASE_URL: `postgres://kim:Otter2291@${host}/suresend` });
    expect(found).toMatch(/failed Database: .*DATABASE_URL/);
    expect(found).not.toContain("Otter2291");
    const file = join(test.docsDir, "rentals.md");
    expect(await report({ SURESEND_DATA: file })).toMatch(/failed Database: .*SURESEND_DATA/);
  });
});
