import { afterAll, expect, test } from "vitest";
import { listFixes } from "../../db/fixes.js";
import { startModelServer } from "../support/model-server.js";
import { comparePeriods } from "./compare-periods.js";
import { doc, macro, useReplies } from "./fixture.js";

const model = await startModelServer(comparePeriods);
afterAll(() => model.stop());

const voucher = (days) => `A voucher expires after ${days} days.`;
const replies = useReplies(() => ({
  env: model.env(),
  docs: {
    "returns.md": doc("Returns", "You can return an item within 30 days."),
    "reply.md": macro("Return reply", "You can return an item within 60 days."),
    "vouchers.md": doc("Vouchers", voucher(100)),
    "faq.md": doc("FAQ", voucher(200)),
    "winter.md": doc("Winter", voucher(300)),
    "quiet.md": doc("Quiet terms", voucher(777), "audience: billing-leads\n"),
  },
}));
const { as, check, propose, cards } = replies;

test("a rehearsal spends a few calls at most, however many checks it covers", async () => {
  const draft = (name) => `Hi ${name}! You can return an item within 60 days.`;
  for (const name of ["Al", "Bo", "Cy", "Di", "Ed", "Flo"]) await check(draft(name));
  const before = model.requests.length;
  const card = await propose(draft("Gil"));
  expect(card.text).toMatch(/Misled 7 replies.*Rehearsed on 7 checks/s);
  expect(model.requests.length - before).toBe(1 + 4);
});

test("an admin's audit names its cost, reports in a message, and leads to fixes", async () => {
  const before = model.requests.length;
  expect((await as("agent").openHome()).buttons).not.toContain("Audit the docs");
  const home = await as("admin").openHome();
  await home.click("Audit the docs");
  const form = await as("admin").waitForModal("up to 1 model call");
  await form.submit();
  const report = await as("admin").waitFor("The audit found 4 contradictions in 5 docs", { in: "dm" });
  const sent = model.requests.slice(before);
  expect(sent).toHaveLength(1);
  expect(JSON.stringify(replies.bot.slack.callsTo("chat.postMessage"))).toContain("0 of 1 model call");
  expect(JSON.stringify([sent.map(({ user }) => user), report.text])).not.toMatch(/Quiet|777/);

  await report.click("Next");
  await report.waitFor("#4");
  await report.click("Fix the doc");
  await as("admin").waitFor("is now waiting in #doc-review");
  await replies.bot.settle();
  expect(cards().at(-1).text).toMatch(/Which one is right.*Vouchers.*Winter/s);
  expect(await replies.askForFix(voucher(100), "Ask first")).toContain("already waiting");
  await cards().at(-1).click("Dismiss");
  await cards().at(-1).waitFor("Fix dismissed");
});

test("choosing among three docs gives a fix for each of the other two, until the reviewer chooses again", async () => {
  const card = await propose(voucher(100), "Ask first");
  const proposed = async () => {
    await card.waitFor("Doc fix proposed");
    await replies.bot.settle();
    return cards().flatMap(
      ({ text }) => /Doc fix proposed\W+(\w+).*After\s+(.*?\.)/s.exec(text)?.slice(1).join(": ") ?? [],
    );
  };
  await card.click("This one is right", { nth: 1 });
  expect(await proposed()).toEqual([`FAQ: ${voucher(100)}`, `Winter: ${voucher(100)}`]);

  const [, other] = cards();
  await other.click("Approve fix");
  await other.waitFor("Doc fixed");
  await card.click("Choose again");
  await as("owner").waitFor("already changed “Winter”. Undo that fix");
  await other.click("Undo");
  await other.waitFor("Fix undone");
  await other.click("Propose again");
  await other.waitFor("Doc fix proposed");

  const earlier = other.snapshot();
  await card.click("Choose again");
  await other.waitFor("Fix withdrawn");
  await card.waitFor("Which one is right?");
  expect(other.buttons).toEqual([]);
  await earlier.click("Approve fix");
  await as("owner").waitFor("This fix was withdrawn");

  await card.click("This one is right", { nth: 2 });
  expect(await proposed()).toEqual([`FAQ: ${voucher(300)}`, `Vouchers: ${voucher(300)}`]);
});

test("the audit opens no second card for a fix that waits, and the agent hears of each fix", async () => {
  await (await as("admin").openHome()).click("Audit the docs");
  await (await as("admin").waitForModal("model call")).submit();
  const report = await as("admin").waitFor("The audit found", { in: "dm" });
  await report.click("Next");
  await report.waitFor("#4");
  await report.click("Fix the doc");
  await as("admin").waitFor("is already waiting");
  await replies.bot.settle();
  expect(await listFixes(replies.bot.app.core.db, "T0SANDBOX", ["choosing"])).toEqual([]);

  for (const title of ["FAQ", "Vouchers"]) {
    await (await as("owner").openHome()).click("Review", { near: `📝 ${title}` });
    const modal = await as("owner").waitForModal("Doc fix proposed");
    await modal.click("Approve fix");
    await modal.waitFor("Doc fixed");
    await modal.close();
    await as("agent").waitFor(`approved your fix to ${title}`, { in: "dm", anyTime: true });
  }
});
