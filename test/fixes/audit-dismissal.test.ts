import { expect, test } from "vitest";
import { doc, useReplies } from "./fixture.js";

const deposit = (days) => `Deposits are returned within ${days} business days.`;
const replies = useReplies(() => ({
  docs: {
    "hire.md": doc("Hire", deposit(6)),
    "faq.md": doc("FAQ", deposit(9)),
    "vouchers.md": doc("Vouchers", "Vouchers are transferable."),
    "winter.md": doc("Winter", "Vouchers are not transferable."),
  },
}));

async function audit() {
  const admin = replies.as("admin");
  await admin.modal?.close();
  await (await admin.openHome()).click("Audit the docs");
  await (await admin.waitForModal("compares")).submit();
  await replies.bot.settle();
  return replies.cards("admin", "dm").at(-1);
}

test("a dismissed finding stays out of later audits, until it is restored or one of its sentences changes", async () => {
  const first = await audit();
  expect(first.text).toMatch(/2 contradictions.*Deposits/s);
  await first.click("Dismiss", { nth: 0 });
  await first.waitFor("found 1 contradiction");
  expect(first.text).not.toContain("Deposits");

  await replies.write({ "faq.md": doc("FAQ", `We open at nine.\n\n${deposit(9)}`) });
  const second = await audit();
  expect(second.text).toMatch(/found 1 contradiction.*#1\s+yes or no/s);
  await second.click("Show 1 dismissed");
  await second.waitFor("Deposits");
  await second.click("Restore");
  await second.waitFor("found 2 contradictions");
  await second.click("Dismiss", { nth: 1 });
  await second.waitFor("found 1 contradiction");
  expect(second.text).not.toContain("Deposits");

  await replies.write({ "faq.md": doc("FAQ", deposit(12)) });
  expect((await audit()).text).toMatch(/2 contradictions.*12 business days/s);
});
