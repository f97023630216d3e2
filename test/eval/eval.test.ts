import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { afterAll, afterEach, beforeEach, expect, it, vi } from "vitest";
import { addEvalCommand } from "../../src/cli/eval/command.js";
import { retryThroughOutages } from "../../src/workflows/eval/retry.js";
import { startModelServer } from "../support/model-server.js";
import { reportOf } from "../support/report.js";

const dir = mkdtempSync(join(tmpdir(), "suresend-eval-"));
const COURTESY = {
  json: reportOf(["chat"]),
};
const RATE_LIMIT = { status: 429, retryAfterSeconds: 600 };
const model = await startModelServer(COURTESY);
mkdirSync(join(dir, "docs"));

beforeEach(() => {
  writeFileSync(join(dir, "docs/returns.md"), "You can return a lamp within 30 days.");
  vi.stubEnv("XDG_CACHE_HOME", mkdtempSync(join(dir, "cache-")));
  vi.stubEnv("AI_PROVIDER", "builtin");
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});
afterAll(async () => {
  await model.stop();
  rmSync(dir, { recursive: true });
});

async function evaluate(cases, ...flags) {
  writeFileSync(join(dir, "cases.jsonl"), cases.map((one) => JSON.stringify(one)).join("\n"));
  const printed = vi.spyOn(console, "log").mockImplementation(() => {});
  vi.spyOn(console, "error").mockImplementation(() => {});
  const program = new Command().exitOverride();
  addEvalCommand(program);
  await program.parseAsync(["eval", dir, ...flags], { from: "user" });
  const code = process.exitCode;
  process.exitCode = undefined;
  const [text] = printed.mock.lastCall;
  return { code, report: flags.includes("--json") ? JSON.parse(text) : text };
}

const days = (count) => `You can return a lamp within ${count} days.`;
const LABELLED = [
  { id: "right", draft: days(30), expect: "Good to send" },
  {
    id: "wrong",
    draft: days(45),
    expect: "HOLD",
    evidence: [{ doc: "returns.md", line: 1 }],
    suggestionHas: ["30 DAYS"],
  },
  { id: "mislabelled", draft: days(30), expect: "ESCALATE" },
];

it("scores each run", async () => {
  const { code, report } = await evaluate(LABELLED, "--runs", "2", "--json");
  expect([code, report.cases, report.scores.exact]).toEqual([0, 3, { hits: 4, of: 6 }]);
  expect(
    Object.entries(report.runs[1])
      .map(([name, { hits, of }]) => `${name} ${hits}/${of}`)
      .join(", "),
  ).toBe("exact 2/3, unsafe 1/2, caught 1/1, passed 1/1, falseStop 0/1, asked 0/1, cited 1/1, fixed 1/1");
});

it("prints the misses and the scores", async () => {
  const { report } = await evaluate(LABELLED);
  expect(report).toContain("mislabelled: Good to send (SUPPORTED), labelled Ask first");
  expect(report).toMatch(/unsafe +50% +1\/2/);
});

it("names every bad line before it checks any", async () => {
  const cases = [
    LABELLED[0],
    { draft: "Hi", expect: "fine" },
    { draft: "Hi", expect: "HOLD", evidence: "a.md" },
  ];
  await expect(evaluate(cases)).rejects.toThrow(/Line 2: "expect".*\nLine 3: "evidence"/);
});

it.each([
  ["carries on where it stopped", () => [], 2],
  ["starts again when told to", () => ["--restart"], 3],
  ["starts again when a doc has changed", () => writeFileSync(join(dir, "docs/returns.md"), "New.") ?? [], 3],
])("counts no outage as wrong, and %s", async (_, meanwhile, calls) => {
  for (const [name, value] of Object.entries(model.env("openai"))) vi.stubEnv(name, value);
  const cases = ["Thanks!", "Thank you!", "Hello!"].map((draft) => ({ draft, expect: "ALLOW" }));
  model.answerWith(COURTESY, RATE_LIMIT);
  expect(await evaluate(cases, "--json", "--wait", "0")).toMatchObject({
    code: 1,
    report: { unanswered: 2, misses: [], scores: { passed: { hits: 1, of: 1 } } },
  });

  model.answerWith(COURTESY);
  const before = model.requests.length;
  expect(await evaluate(cases, "--json", ...meanwhile())).toMatchObject({
    code: 0,
    report: { unanswered: 0, scores: { passed: { hits: 3, of: 3 } } },
  });
  expect(model.requests.length - before).toBe(calls);
});

it("waits longer each time, and lets no case hold up the others", async () => {
  const [answered, waits] = [[], []];
  const attempt = async (task) => (task === "b" || waits.length === 0 ? "Down." : void answered.push(task));
  expect(
    await retryThroughOutages([..."abcd"], attempt, 30, async (seconds) => void waits.push(seconds)),
  ).toBe("Down.");
  expect([answered.sort(), waits]).toEqual([[..."acd"], [5, 5, 5, 10, 10]]);
});
