import { expect, test } from "vitest";
import { openDoc } from "../doc-store/fixture.js";
import { doc, macro, staleMacro, useReplies } from "./fixture.js";

const replies = useReplies();
const { as, write, propose, askForFix, check, cards } = replies;
const LEADS = "audience: billing-leads\n";
const seenByOthers = () =>
  ["agent", "agent2", "admin", "guest", "customer"].map((role) => as(role).screen()).join("\n");

test("a restricted doc's fix and its changed answer reach its owner, and nobody else", async () => {
  const { files, draft } = staleMacro("Goodwill", "A goodwill credit is capped at $6.", LEADS);
  await write(files);
  await askForFix(draft, "Hold", "owner");
  const [card] = cards("owner", "dm");
  expect(card.text).toContain("Goodwill macro");

  await card.seenBy(as("admin")).click("Approve fix");
  await replies.bot.settle();
  expect(card.text).toContain("Doc fix proposed");
  await as("admin").openHome();
  await write({ "Goodwill.md": files["Goodwill.md"].replace("$6", "$7") });
  expect(cards("owner", "dm").at(-1).text).toContain("An answer changed");
  expect(cards()).toEqual([]);
  expect(seenByOthers()).not.toMatch(/goodwill/i);
});

test("a conflict with a restricted doc stays out of the channel, and copies nothing from it", async () => {
  await write({
    "grace.md": doc("Late fees", "A late fee is waived for 3 days."),
    "quiet.md": doc("Quiet terms", "A late fee is waived for 77 days.", LEADS),
  });
  await askForFix("A late fee is waived for 3 days.", "Ask first", "owner");
  const [card] = cards("owner", "dm");
  await card.click("This one is right", { nth: 1 });
  await as("owner").waitFor("is for fewer people");
  await card.click("This one is right", { nth: 0 });
  await card.waitFor("Doc fix proposed");
  expect(seenByOthers()).not.toMatch(/Quiet|77/);
});

test("an open doc's cards neither name a restricted macro nor count a check that drew on one", async () => {
  const { files, draft, rule } = staleMacro("Deposit", "Deposits are returned within 6 business days.");
  await write({ ...files, "hushed.md": macro("Hushed reply", rule, LEADS) });
  await check(draft, "Hold", "owner");
  await (await check(rule, "Good to send", "owner")).click("Approve draft");
  await as("owner").waitFor("Approved");
  expect((await propose(draft)).text).toMatch(/Misled 1 reply.*Rehearsed on 1 check\b/s);
  await write({ "Deposit.md": files["Deposit.md"].replace("6", "4") });
  expect(cards().at(-1).text).toMatch(/No reply approved.*No macro/s);
  expect(seenByOthers()).not.toContain("Hushed");
});

test("a card leaves the channel when its doc becomes restricted", async () => {
  const { files, path, draft } = staleMacro("Seat", "A child seat costs €6 per day.");
  await write(files);
  const card = await propose(draft);
  await write({ [path]: macro("Seat macro", draft, LEADS) });
  expect(card.text).toBe("This doc fix is no longer reviewed here.");
});

test("a doc restricted in Slack takes its cards from the channel, and its fix can still be undone", async () => {
  const [waiting, applied] = [
    staleMacro("Helmet", "A helmet costs $6 per week."),
    staleMacro("Basket", "A basket is delivered within 6 hours."),
  ];
  await write({ ...waiting.files, ...applied.files });
  await propose(waiting.draft);
  await (await propose(applied.draft)).click("Approve fix");
  await replies.bot.settle();
  for (const title of ["Helmet policy", "Basket macro"]) {
    await (await openDoc(as("owner"), title)).click("Owner and audience");
    const form = await as("owner").waitForModal("Leave it empty for everyone");
    await (await form.fill({ Audience: ["billing-leads"] })).submit();
    await replies.bot.settle();
  }
  expect(cards().map(({ text }) => text)).toEqual(Array(2).fill("This doc fix is no longer reviewed here."));
  const moved = cards("owner", "dm");
  expect(moved.map(({ buttons }) => buttons[0])).toEqual(["Approve fix", "Undo"]);
  await moved[1].click("Undo");
  await moved[1].waitFor("Fix undone");
  expect(String(await replies.read(applied.path))).toBe(applied.files[applied.path]);
});

test("a dismissed fix's card leaves the channel too", async () => {
  const { files, path, draft } = staleMacro("Lock", "A lost key is replaced for $6.");
  await write(files);
  const card = await propose(draft);
  await card.click("Dismiss");
  await card.waitFor("Fix dismissed");
  await write({ [path]: macro("Lock macro", draft, LEADS) });
  expect(card.text).toBe("This doc fix is no longer reviewed here.");
  expect(cards("owner", "dm")).toEqual([]);
});

test("the owner hears why the docs do not settle a question, unless that would name a restricted doc", async () => {
  const asked = async (draft, role) => {
    await (await check(draft, "Ask first", role)).click("Ask the owner");
    await replies.bot.settle();
    return cards("admin", "dm").at(-1).text;
  };
  await write({
    "tours.md": "# Tours\n\nA guided tour lasts 3 hours.\n",
    "tours-faq.md": "# Tours FAQ\n\nA guided tour lasts 4 hours.\n",
    "passes.md": "# Passes\n\nA season pass expires after 5 months.\n",
    "muted.md": `---\n${LEADS}---\n# Muted\n\nA season pass expires after 88 months.\n`,
  });
  expect(await asked("A guided tour lasts 3 hours.", "agent")).toContain("Your docs disagree");
  expect(await asked("A season pass expires after 5 months.", "owner")).toContain("5 months");
  expect(seenByOthers()).not.toMatch(/Muted|88/);
});

test("a channel that refuses the card, or that has outsiders, is passed over for the owner", async () => {
  const [first, second] = [
    staleMacro("Tyre", "A tyre repair takes 6 hours."),
    staleMacro("Map", "A printed map costs $6."),
  ];
  await write({ ...first.files, ...second.files });
  replies.bot.slack.fault("chat.postMessage", {
    error: "is_archived",
    when: ({ channel }) => channel === "C0REVIEW",
  });
  await askForFix(first.draft);
  await replies.bot.slack.shareChannel("review");
  await replies.bot.settle();
  expect(await askForFix(second.draft)).toContain("waiting with Priya Nair");
  expect(cards()).toEqual([]);
  expect(cards("owner", "dm").flatMap(({ text }) => /(?:Tyre|Map) macro/.exec(text) ?? [])).toEqual([
    "Tyre macro",
    "Map macro",
  ]);
  expect(as("admin").screen()).toContain("SURESEND_REVIEW_CHANNEL");
});
