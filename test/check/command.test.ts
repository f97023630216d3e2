import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import { suresend } from "../support/command.js";

const home = mkdtempSync(join(tmpdir(), "suresend-check-"));
afterAll(() => rmSync(home, { recursive: true }));
for (const folder of ["docs", "empty"]) mkdirSync(join(home, folder));
writeFileSync(
  join(home, "docs/deposits.md"),
  "# Deposits\n\nDeposits are returned within 6 business days.\n",
);
writeFileSync(join(home, "docs/kayaks.md"), "---\ntitle: [Kayaks\n---\nKayaks float.\n");

const RIGHT = "Deposits are returned within 6 business days.";
const WRONG = "Deposits are returned within 2 business days.";

const check = (args, input) => suresend(["check", ...args], { cwd: home, input });

test("exits 0 on Good to send, and names the doc that it could not read", async () => {
  const { code, stdout, stderr } = await check(["--docs", "docs", RIGHT]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Good to send: Matches your docs\.[\s\S]*deposits\.md:3[\s\S]*built-in reader/);
  expect(stderr).toMatch(/kayaks\.md.*front matter/i);
});

test("gives a batch back as CSV, and only a batch", async () => {
  writeFileSync(join(home, "replies.csv"), `agent;reply\n=Zoë;${WRONG}\n`);
  const { code, stdout } = await check(["--docs", "docs", "--batch", "replies.csv", "--csv"]);
  expect(code).toBe(0);
  expect(parse(stdout, { bom: true })).toEqual([
    ["agent", "reply", "verdict", "reason", "quote", "suggestion"],
    ["'=Zoë", WRONG, "Hold", expect.stringContaining("6 business days"), RIGHT, RIGHT],
  ]);
  const alone = await check(["--docs", "docs", "--csv", RIGHT]);
  expect([alone.code, alone.stderr]).toEqual([2, expect.stringContaining("--csv goes with --batch")]);
});

test("exits 1 on a Hold, and gives the whole result as JSON", async () => {
  const { code, stdout } = await check(["--docs", "docs", "--json", "-"], WRONG);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: "HOLD",
    reason: "CONTRADICTS_GOVERNING",
    reader: { name: "builtin" },
    claims: [{ governing: { path: "deposits.md", line: 3, quote: RIGHT } }],
    suggestion: { text: RIGHT, verdict: "ALLOW" },
  });
});

test("a bad line in a batch spoils no other", async () => {
  const lines = [
    { id: "a", draft: WRONG },
    { id: "b", draft: " " },
    { id: "c", draft: RIGHT },
  ];
  const { stdout } = await check(
    ["--docs", "docs", "--batch", "-"],
    lines.map((line) => JSON.stringify(line)).join("\n"),
  );
  const results = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results).toMatchObject([
    { id: "a", verdict: "HOLD" },
    { id: "b", error: expect.stringContaining("empty") },
    { id: "c", verdict: "ALLOW" },
  ]);
});

test.each([
  [["--docs", "docs"], /draft is empty/],
  [["--docs", "docs", "- First, the deposit."], /Put -- before a reply/],
  [["--docs", "docs", "word ".repeat(2401)], /limit is 12,000/],
  [["--docs", "missing", RIGHT], /does not exist/],
  [["--docs", "empty", RIGHT], /holds no docs/],
  [["--docs", "docs", "--fact", "plan", RIGHT], /name and a value/],
  [["--docs", "docs", "--at", "03/04/2031", RIGHT], /--at/],
])("bad input %# exits 2 and names the cause", async (args, message) => {
  const { code, stderr } = await check(args);
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
});
