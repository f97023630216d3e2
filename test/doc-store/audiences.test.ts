import { rm } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { startTestApp, type TestApp, writeFiles } from "../support/app.js";
import { startModelServer } from "../support/model-server.js";
import type { Actor } from "../support/slack-driver/actor.js";
import { check, heldPaths, openTab, returnsDoc, returnsReply, syncNow } from "./fixture.js";

let test: TestApp;
let model: Awaited<ReturnType<typeof startModelServer>>;

/** In the name, title, owner and text of every restricted doc, and nowhere else. */
const MARK = "quillfeather";
const ADDRESS = "desk@shop.example";
const SUBJECTS = [
  returnsReply,
  (days: number) => `Parcels ship within ${days} business days.`,
  (days: number) => `A voucher is valid for ${days} days. Write to ${ADDRESS} to get one.`,
];

beforeAll(async () => {
  // A refusal is never cached, so every request is recorded, and the built-in reader's findings are shown.
  model = await startModelServer({ status: 400 });
  test = await startTestApp({
    docs: { "returns.md": returnsDoc(30), "shipping.md": `# Shipping\n\n${SUBJECTS[1]?.(2)}\n` },
    env: {
      ...model.env("openai", "primary"),
      SURESEND_CHECKS_PER_MINUTE: "1000",
      SURESEND_AUDIENCES: "legal=tom@example.com",
    },
  });
});
beforeEach(() => test.slack.clear());
afterAll(async () => {
  await test.stop();
  await model.stop();
});

const restrictedDoc = fc.record({
  subject: fc.constantFrom(...SUBJECTS),
  days: fc.constantFrom(2, 30, 45, 90),
  audience: fc.constantFrom("billing-leads", '"@Billing-Leads"', "[legal, billing-leads]"),
  more: fc.constantFrom(
    "",
    "kind: macro",
    "kind: release_note",
    "outdated: true",
    "verified: false",
    "expires: [soon",
  ),
  lead: fc.constantFrom("", "This policy supersedes Returns.", "For members, as an exception to Returns:"),
});

async function shelve(files: Record<string, string>) {
  await rm(join(test.docsDir, MARK), { recursive: true, force: true });
  await heldPaths(test);
  await writeFiles(test.docsDir, files);
  return (await syncNow(test, "Docs folder")).text;
}

/** All that someone is shown, and all that a model is sent for them. */
async function experienceOf(who: Actor, draft: string) {
  const sent = model.requests.length;
  const card = await check(who, draft);
  const seen = [card.text];
  if (card.buttons.includes("Why?")) {
    await card.click("Why?");
    await test.settle();
    seen.push(who.modal?.text ?? card.text);
    await who.modal?.close();
  }
  await who.type("/check ? How many days do I have to return an item?");
  seen.push((await who.waitFor(/./, { in: "support" })).text);
  const home = await openTab(who, "Docs");
  seen.push(home.text);
  await home.fill({ Search: "days" });
  seen.push((await home.waitFor("Clear search")).text);
  const requests = model.requests.slice(sent).map(({ user }) => user);
  expect(requests).not.toEqual([]);
  return { requests, seen: seen.map((text) => text.replace(/last synced.*/g, "")) };
}

it("leaves no trace of a restricted doc in any card, reader input, list or count", async () => {
  const [admin, priya] = [test.slack.as("admin"), test.slack.as("owner")];
  const overview = async () => (await admin.openHome()).text.replace(/last synced.*|Model use.*/gs, "");
  let shownToInsider = 0;
  const situation = fc.record({
    docs: fc.array(restrictedDoc, { minLength: 1, maxLength: 4 }),
    who: fc.constantFrom("agent", "admin").map((role) => test.slack.as(role)),
    days: fc.constantFrom(2, 30, 45),
  });
  await fc.assert(
    fc.asyncProperty(situation, async ({ docs, who, days }) => {
      const draft = docs[0]?.subject(days) ?? "";
      const without = { report: await shelve({}), ...(await experienceOf(who, draft)) };
      const files = docs.map(({ subject, days, audience, more, lead }, n) => [
        `${MARK}/returns-${n}.md`,
        `---\naudience: ${audience}\nowner: ${MARK}\n${more}\n---\n# Terms (${MARK})\n\n${lead}\n\n${subject(days)}\n`,
      ]);
      const report = await shelve(Object.fromEntries(files));
      expect({ report, ...(await experienceOf(who, draft)) }).toEqual(without);

      const before = await overview();
      if ((await check(priya, draft)).text.includes(MARK)) {
        shownToInsider++;
        expect(await overview()).toBe(before);
      }
      for (const role of ["agent", "admin"]) expect(test.slack.as(role).screen()).not.toContain(MARK);
    }),
    { seed: 20_260_105, numRuns: 8, endOnFailure: true },
  );
  expect(shownToInsider).toBeGreaterThan(2);
  expect(test.logs.join()).not.toContain(MARK);
});

it("shows the day's model use to admins alone", async () => {
  expect((await test.slack.as("admin").openHome()).text).toMatch(/Slack: [\d,]+ of 40,000,000 tokens/);
  expect((await test.slack.as("owner").openHome()).text).not.toContain("tokens");
});

it("gives the same error for a doc that has been restricted as for one that has been deleted", async () => {
  const maya = test.slack.as("agent");
  const errors = [];
  const path = `${MARK}/notes.md`;
  for (const files of [{ [path]: "---\naudience: legal\n---\n# Notes" }, {}]) {
    await shelve({ [path]: "# Notes" });
    const home = await openTab(maya, "Docs");
    await shelve(files);
    await home.click("Open", { near: "Notes" });
    errors.push((await maya.waitForModal("⚠️")).text);
    await maya.modal?.close();
  }
  expect(errors).toEqual([expect.stringContaining("no such doc"), errors[0]]);
});

it("takes groups from the settings too, and hides the rest when Slack cannot say", async () => {
  const [tom, priya] = [test.slack.as("agent2"), test.slack.as("owner")];
  const titles = async (who: Actor) => (await openTab(who, "Docs")).text.match(/For \w+/g);
  await shelve({
    [`${MARK}/a.md`]: "---\naudience: legal\n---\n# For lawyers",
    [`${MARK}/b.md`]: "---\naudience: billing-leads\n---\n# For leads",
  });
  expect([await titles(tom), await titles(priya)]).toEqual([["For lawyers"], ["For leads"]]);

  await test.restart({ AI_PROVIDER: undefined });
  test.slack.fault("usergroups.list", { error: "missing_scope", times: Number.POSITIVE_INFINITY });
  expect([await titles(tom), await titles(priya)]).toEqual([["For lawyers"], null]);
  expect((await check(priya, returnsReply(30))).text).toContain("Double-check");
  await test.slack.as("admin").waitFor("restricted docs are hidden", { in: "dm", anyTime: true });
});

it("gives a free plan, which has no user groups, its verdicts as usual", async () => {
  await test.restart();
  test.slack.fault("usergroups.list", { error: "plan_upgrade_required", times: Number.POSITIVE_INFINITY });
  const priya = test.slack.as("owner");
  expect((await check(priya, returnsReply(30))).text).toContain("Good to send");
  expect((await openTab(priya, "Docs")).text).not.toContain("For leads");
  expect((await openTab(test.slack.as("agent2"), "Docs")).text).toContain("For lawyers");
  expect(test.slack.as("admin").messages({ in: "dm" })).toEqual([]);
});
