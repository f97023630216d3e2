import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { makeReader } from "../../src/readers/make-reader.js";
import { auditDocs } from "../../src/workflows/audit/audit.js";
import { MAIN, node } from "../api/node.js";
import { libraryOf, NOW } from "../check/fixture.js";
import { readPeriods } from "../replies/fixture.js";
import { writeFiles } from "../support/app.js";
import { startModelServer } from "../support/model-server.js";
import { doc, macro } from "./fixture.js";

const RULE = "Deposits are returned within 6 business days.";
const OTHER = RULE.replace("6", "9");
const table = (days) =>
  `| Region | Delivery time |\n| --- | --- |\n| Canada | ${days} days |\n| Europe | 12 days |`;

describe("what an audit finds", () => {
  const audit = async (first, second) => {
    const input = { ...NOW, library: libraryOf({ "a.md": first, "b.md": second }), hasModel: false };
    return (await auditDocs(input, { newReader: makeReader })).contradictions.map((sides) =>
      sides.map(({ answer }) => answer),
    );
  };

  test.each([
    ["two policies", RULE, doc("FAQ", OTHER), ["within 6 business days", "within 9 business days"]],
    [
      "a macro",
      RULE,
      macro("Reply", `Good news! ${OTHER}`),
      ["within 6 business days", "within 9 business days"],
    ],
    [
      "a yes and a no",
      "Vouchers are transferable.",
      doc("FAQ", "Vouchers are not transferable."),
      ["yes", "no"],
    ],
    [
      "French",
      "La caution est rendue sous 6 jours.",
      doc("FAQ", "La caution est rendue sous 9 jours."),
      ["sous 6 jours", "sous 9 jours"],
    ],
    [
      "a table and a sentence",
      table(7),
      doc("FAQ", "Delivery to Canada takes 4 days."),
      ["7 days", "4 days"],
    ],
    ["two tables", table(7), doc("FAQ", table(4)), ["7 days", "4 days"]],
  ])("%s, once", async (_, rule, other, answers) => {
    expect(await audit(doc("Hire", rule), other)).toEqual([answers]);
  });

  test.each([
    ["agreement", doc("FAQ", RULE)],
    ["another subject", doc("FAQ", "Invoices are sent within 9 business days.")],
    ["an exception", doc("Express", `For express bookings only, ${OTHER.toLowerCase()}`)],
    ["a doc that replaces the other", doc("New terms", `${OTHER} This supersedes Hire.`)],
    ["an outdated doc", doc("FAQ", OTHER, "outdated: true\n")],
    ["an announcement", doc("News", OTHER, "kind: release_note\n")],
    ["a future rule", doc("Next year", `Effective 1 June 2040.\n\n${OTHER}`)],
    ["a restricted doc", doc("FAQ", OTHER, "audience: leads\n")],
  ])("nothing in %s", async (_, other) => {
    expect(await audit(doc("Hire", RULE), other)).toEqual([]);
  });
});

describe("suresend audit", async () => {
  const dir = await mkdtemp(join(tmpdir(), "suresend-audit-"));
  const model = await startModelServer(readPeriods);
  afterAll(() => Promise.all([rm(dir, { recursive: true }), model.stop()]));
  const [short, long] = [100, 200].map((days) => `A voucher expires after ${days} days.`);
  await writeFiles(dir, {
    "a.md": doc("Vouchers", short),
    "b.md": doc("Quiet FAQ", long, "audience: leads\n"),
    "c.md": doc("Warranty", "The warranty lasts 400 days."),
  });
  const audit = (args, env = {}) => node([MAIN, "audit", "--docs", dir, ...args], env);

  test("exits 0 without a contradiction, and 1 with both quotes", async () => {
    expect(await audit([])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("No contradiction found in 2 docs"),
    });
    const { code, stdout } = await audit(["--audience", "leads"]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringContaining(`a.md:6\n    ${short}\n  b.md:7\n    ${long}`),
    ]);
  });

  test("with a model, says how many calls it makes, shows progress, and keeps its JSON clean", async () => {
    const { code, stdout, stderr } = await audit(["--audience", "leads", "--json"], model.env());
    expect([code, model.requests.length]).toEqual([1, 3]);
    expect(stderr).toMatch(/up to 3 calls.*Read 1 of 3.*Read 3 of 3/s);
    expect(JSON.parse(stdout)).toMatchObject({
      docs: 3,
      complete: true,
      contradictions: [
        {
          sides: [
            { path: "a.md", line: 6, quote: short },
            { path: "b.md", quote: long },
          ],
        },
      ],
    });
  });

  test("does not pass when the model failed, or the folder is missing", async () => {
    model.answerWith({ status: 401 });
    expect(await audit([], model.env())).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("incomplete"),
    });
    expect(await node([MAIN, "audit", "--docs", join(dir, "none")])).toMatchObject({ code: 2, stdout: "" });
  });
});
