import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { and, eq, sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { listFixes } from "../../db/fixes.js";
import { docVersions } from "../../db/schema/docs.js";
import { fixes } from "../../db/schema/fixes.js";
import { WRITE_JOB } from "../../src/workflows/fixes/dependencies.js";
import { writeFiles } from "../support/app.js";
import { doc, macro, staleMacro, useReplies } from "./fixture.js";

const replies = useReplies();
const { as, write, read, propose, askForFix, check, cards } = replies;
const versionsOf = (path) =>
  replies.bot.app.core.db.select().from(docVersions).where(eq(docVersions.path, path));

test("a Hold leads to a fix that only the owner can approve, and is not proposed again", async () => {
  const { files, path, draft, rule } = staleMacro("Deposit", "Deposits are returned within 6 business days.");
  await write(files);
  expect(await askForFix(draft)).toContain("is now waiting in #doc-review");
  const [card] = cards();
  expect(card.buttons).toEqual(["Approve fix", "Edit", "Dismiss"]);
  for (const words of [draft, rule, "Deposit policy", "Misled 1 reply", "Rehearsed on 1 check"])
    expect(card.text).toContain(words);

  expect(await askForFix(draft, "Hold", "agent2")).toContain("already waiting");
  expect(cards()).toHaveLength(1);
  expect(card.text).toContain("Misled 2 replies");

  for (const label of ["Approve fix", "Dismiss"]) {
    await card.seenBy(as("agent")).click(label);
    expect((await as("agent").waitFor("Only Priya Nair (the doc's owner) or an admin")).isEphemeral).toBe(
      true,
    );
  }
  expect(String(await read(path))).toBe(files[path]);

  await card.click("Approve fix");
  await card.waitFor("Doc fixed");
  expect(card.text).toContain("Approved by Priya Nair");
  expect(String(await read(path))).toBe(files[path].replace("9", "6"));
  for (const agent of ["agent", "agent2"])
    await as(agent).waitFor("Priya Nair approved your fix", { in: "dm", anyTime: true });
  expect((await check(draft)).buttons).not.toContain("Fix the doc");
  expect(cards()).toHaveLength(1);
});

test("two approvals at once make one version, and undo restores every byte", async () => {
  const { files, path, draft } = staleMacro(
    "Seat",
    "A child seat costs €6 per day.",
    "verified: 2020-01-01\n",
  );
  const bytes = Buffer.from(`\ufeff${files[path].replaceAll("\n", "\r\n")}<!-- keep -->\t `);
  await write({ ...files, [path]: bytes });
  const card = await propose(draft);
  const seen = card.snapshot();
  await Promise.all([seen.click("Approve fix"), seen.seenBy(as("admin")).click("Approve fix")]);
  await card.waitFor("Doc fixed");
  await replies.bot.settle();
  expect(await versionsOf(path)).toHaveLength(2);
  expect(await read(path)).toEqual(Buffer.from(String(bytes).replace("€9", "€6")));
  expect(as("owner").screen() + as("admin").screen()).toContain("already approved");
  expect(
    (await replies.bot.app.docs.open("T0SANDBOX")).get(path, "all")?.meta.editedSinceVerified,
  ).toBeFalsy();

  await card.click("Undo");
  await card.waitFor("Fix undone");
  expect(await read(path)).toEqual(bytes);
  expect(await askForFix(draft)).toContain("undid it");
});

test("a waiting fix survives edits elsewhere in its doc, and shows the paragraph as it will read", async () => {
  const { files, path, draft, rule } = staleMacro("Tyre", "A tyre repair takes 6 hours.");
  await write({
    ...files,
    [path]: files[path].replace(draft, `Sorry to hear it! ${draft} Bring the wheel.`),
  });
  const card = await propose(draft);
  expect(card.text).toContain(`Sorry to hear it! ${rule} Bring the wheel.`);
  const seen = card.snapshot();
  const edited = String(await read(path))
    .replace("Sorry", "Hello!\n\nSorry")
    .replace("wheel", "bike");
  await write({ [path]: edited, "Tyre.md": files["Tyre.md"].replace("A tyre", "Welcome.\n\nA tyre") });
  expect(card.text).toMatch(/Doc fix proposed.*line 9.*Bring the bike/s);
  await seen.click("Approve fix");
  await card.waitFor("Doc fixed");
  expect(String(await read(path))).toBe(edited.replace("9", "6"));

  const later = `${await read(path)}\nGoodbye!\n`;
  await write({ [path]: later });
  await card.click("Undo");
  await as("owner").waitFor("so it was not undone");
  expect(String(await read(path))).toBe(later);
});

test("an approval never writes over an edit that has not been read yet", async () => {
  const { files, path, draft } = staleMacro("Chain", "A chain is oiled within 6 days.");
  await write(files);
  const card = await propose(draft);
  const seen = card.snapshot();
  const edited = files[path].replace("9", "8");
  writeFileSync(join(replies.bot.docsDir, path), edited);
  await seen.click("Approve fix");
  await as("owner").waitFor("so nothing was changed");
  await card.waitFor("Fix out of date");
  expect(String(await read(path))).toBe(edited);

  await write({ [path]: files[path] });
  await card.click("Propose again");
  await card.waitFor("Doc fix proposed");
});

test.each([
  [
    "its sentence gains a condition",
    "Basket",
    (path, text) => write({ [path]: text.replace("days", "days in winter") }),
  ],
  ["its doc is deleted", "Saddle", (path) => rmSync(join(replies.bot.docsDir, path))],
])("a fix is closed when %s, and its agent is told", async (how, name, spoil) => {
  const { files, path, draft } = staleMacro(name, `A ${name.toLowerCase()} is fitted within 6 days.`);
  await write(files);
  const card = await propose(draft);
  await spoil(path, files[path]);
  await card.waitFor("Fix out of date");
  expect(card.buttons).toEqual(how.includes("deleted") ? [] : ["Propose again"]);
  await as("agent").waitFor(`${name} macro was closed`, { in: "dm", anyTime: true });
});

test("a fix finds its bytes in a file with filled-in variables", async () => {
  const { files, path, draft } = staleMacro(
    "Rack",
    "A rack is mounted within 6 days.",
    "shop: The Old Town Cycle Works\n",
  );
  const own = files[path].replace(draft, `Thanks for choosing {{ page.shop }}! ${draft}`);
  await writeFiles(replies.bot.docsDir, { [path]: own });
  await write({ "Rack.md": files["Rack.md"] });
  const card = await propose(draft);
  for (const label of ["Before", "After"]) expect(card.text).toContain(`${label}\nThanks for choosing`);
  expect(card.text).toContain("The Old Town Cycle Works! A rack is mounted within 6 days.");
  await card.click("Approve fix");
  await card.waitFor("Doc fixed");
  expect(String(await read(path))).toBe(own.replace("9", "6"));
  await card.click("Undo");
  await card.waitFor("Fix undone");
  expect(String(await read(path))).toBe(own);
});

test("a fix lapses when the doc that it follows changes its answer", async () => {
  const { files, draft } = staleMacro("Locker", "A locker is held for 6 weeks.");
  await write(files);
  const card = await propose(draft);
  await write({ "Locker.md": files["Locker.md"].replace("6", "7") });
  expect(card.text).toContain("Fix out of date");
  expect((await propose(draft)).text).toMatch(/Doc fix proposed.*7 weeks/s);
});

test("a reviewer's wording is validated, and only the text on the card can be approved", async () => {
  const { files, path, draft } = staleMacro("Bell", "A replacement bell costs $6.");
  await write(files);
  const card = await propose(draft);
  const old = card.snapshot();
  await card.click("Edit");
  const form = await as("owner").waitForModal("Edit the fix");
  for (const [typed, refusal] of [
    ["A replacement bell costs $6, or $3 for members.", "brings in a number"],
    ["A replacement bell costs $6. It is loud. It is red.", "more than one sentence"],
    ["A replacement bell costs only $9.", "It still says $9"],
  ]) {
    await form.fill({ After: typed });
    await form.submit();
    await form.waitFor(refusal);
    expect(form.value("After")).toBe(typed);
  }
  await form.fill({ After: "A replacement bell costs just $6 <!channel>." });
  await form.submit();
  await card.waitFor("just");

  await old.click("Approve fix");
  await as("owner").waitFor("has changed since you saw it");
  await card.click("Approve fix");
  await card.waitFor("Doc fixed");
  expect(String(await read(path))).toContain("costs just $6");
});

test("a reviewer who was warned of the old value may keep it, and the card then says so", async () => {
  const { files, draft } = staleMacro("Lamp", "A spare lamp costs $6.");
  await write(files);
  const card = await propose(draft);
  await card.click("Edit");
  const form = await as("owner").waitForModal("Edit the fix");
  await form.fill({ After: "A spare lamp costs $6, not $9." });
  await form.submit();
  await form.waitFor("Save again");
  expect(card.text).not.toContain("not $9");
  await form.submit();
  await card.waitFor(/not \$9.*It still says \$9/s);
});

test("wording that would change another check's verdict is dropped", async () => {
  const general = "Luggage is stored for 6 days.";
  await write({
    "luggage.md": doc("Luggage", general),
    "express.md": doc("Express luggage", "For express bookings only, luggage is stored for 2 days."),
  });
  await check(`"booking type"=standard ${general}`, "Good to send");
  const card = await propose(`"booking type"=express ${general}`);
  expect(card.text).toContain("Rehearsed on 2 checks");
  await card.click("Edit");
  const form = await as("owner").waitForModal("Edit the fix");
  await form.fill({ After: "Luggage is stored for 2 days." });
  await form.submit();
  await form.waitFor("would turn a recent check from Good to send to Hold");
  expect(card.text).toContain("see “Express luggage”");
});

test("in a conflict the reviewer picks the right doc, and the other is corrected", async () => {
  const [year, two] = [12, 24].map((months) => `Vouchers expire after ${months} months.`);
  await write({ "vouchers.md": doc("Vouchers", two), "faq.md": doc("Winter FAQ", year) });
  const card = await propose(two, "Ask first");
  expect(card.text).toContain("Which one is right?");
  await card.seenBy(as("agent")).click("This one is right", { nth: 0 });
  await as("agent").waitFor("Only Priya Nair");

  await card.click("This one is right", { near: "Winter FAQ" });
  await card.waitFor("Doc fix proposed");
  await card.click("Choose again");
  await card.waitFor("Which one is right?");
  await card.click("This one is right", { nth: 1 });
  await card.waitFor("Priya Nair chose that as right");
  await card.click("Approve fix");
  await card.waitFor("Doc fixed");
  expect([String(await read("faq.md")), String(await read("vouchers.md"))]).toEqual([
    doc("Winter FAQ", two),
    doc("Vouchers", two),
  ]);
  await check(two, "Good to send");
});

test("a dismissed fix stays dismissed, and its agent is told", async () => {
  const { files, draft } = staleMacro("Tour", "A guided tour lasts 6 hours.");
  await write(files);
  const card = await propose(draft);
  await card.click("Dismiss");
  await as("agent").waitFor("Priya Nair dismissed", { in: "dm", anyTime: true });
  expect(await askForFix(draft, "Hold", "agent2")).toContain("its reviewer dismissed it");
  expect(cards().map(({ text }) => text)).toEqual([
    expect.stringMatching(/Fix dismissed.*Misled 2 replies/s),
  ]);
});

test("a doc that cannot be written waits for the fix to be pasted", async () => {
  const page = (days) => `<h1>Old storage guide</h1><p>Lost property is kept for ${days} days.</p>`;
  const { docsDir, app } = replies.bot;
  const textNow = async () => (await app.docs.open("T0SANDBOX")).get("lost.html", "all")?.text;
  writeFileSync(join(docsDir, "lost.html"), page(90));
  await write({ "lost.md": doc("Lost property", "Lost property is kept for 60 days.") });
  await expect.poll(textNow, { timeout: 20_000 }).toContain("90");
  const card = (await propose("Lost property is kept for 90 days.", "Ask first")).seenBy(as("admin"));
  await card.click("This one is right", { nth: 1 });
  await card.waitFor("Doc fix proposed");
  await card.click("Approve fix");
  await card.waitFor("Waiting to be pasted");
  expect(card.text).toContain("Lost property is kept for 60 days.");
  expect([String(await read("lost.html")), await textNow()]).toEqual([
    page(90),
    expect.stringContaining("90"),
  ]);
  expect((await as("admin").openHome()).text).toContain("waiting to be pasted");

  writeFileSync(join(docsDir, "lost.html"), page("<b>60</b>"));
  await card.waitFor("Pasted at its source");
  await as("agent").waitFor("Your fix is now in", { in: "dm", anyTime: true });
});

test("App Home lists a fix for its reviewers alone, who can approve it there after a restart", async () => {
  const { files, path, draft } = staleMacro("Map", "A printed map costs $6.");
  await write(files);
  const card = await propose(draft);
  await replies.bot.restart();
  expect((await as("agent").openHome()).text).not.toContain("📝 Map macro");
  const home = await as("owner").openHome();
  expect(home.text).toContain("📝 Map macro");
  await home.click("Review", { near: "Map macro" });
  const modal = await as("owner").waitForModal("Doc fix proposed");
  await modal.click("Approve fix");
  await modal.waitFor("Doc fixed");
  await card.waitFor("Doc fixed");
  await replies.bot.settle();
  expect(home.text).not.toContain("📝 Map macro");
  expect(String(await read(path))).toContain("$6");
});

test("an approval that a crash cut short is finished by its job", async () => {
  const { files, path, draft } = staleMacro("Pump", "The pump warranty lasts 6 years.");
  await write(files);
  const card = await propose(draft);
  const { db, jobs } = replies.bot.app.core;
  const { workspace, id } = (await listFixes(db, "T0SANDBOX", ["proposed"])).find(
    ({ change }) => change?.path === path,
  );
  const steps = [{ state: "writing" as const, by: "U0OWNER", at: new Date().toISOString() }];
  await db
    .update(fixes)
    .set({ state: "writing", steps })
    .where(and(eq(fixes.workspace, workspace), eq(fixes.id, id)));
  await jobs.add(WRITE_JOB, { workspace, id });
  await card.waitFor("Doc fixed");
  expect(String(await read(path))).toContain("6 years");
});

test("a changed answer is announced with the replies and macros that gave the old one", async () => {
  const rule = "A helmet can be returned within 30 days.";
  await write({
    "helmets.md": doc("Helmets", `${rule}\n\nA helmet liner costs $8.`),
    "helmet-macro.md": macro("Helmet reply", "Good news! You can return a helmet within 30 days."),
    "other-macro.md": macro("Invoice reply", "An invoice is due within 30 days."),
  });
  for (const draft of [`Hi Casey! ${rule}`, "A helmet liner costs $8."]) {
    await (await check(draft, "Good to send")).click("Approve draft");
    await as("agent").waitFor("Approved");
  }
  await check(rule, "Good to send");
  await write({ "helmets.md": doc("Helmets", `${rule}\n\nA spare helmet liner costs $8.`) });
  expect(cards()).toEqual([]);

  await write({
    "helmets.md": doc("Helmets", `${rule.replace("30", "21")}\n\nA spare helmet liner costs $8.`),
  });
  const [notice, ...more] = cards();
  expect(more).toEqual([]);
  expect(notice.text).toContain("1 reply approved in the last 30 days gave the old answer");
  expect(notice.text).toContain("1 macro still gives it: Helmet reply.");

  await notice.seenBy(as("agent2")).click("Open the list");
  expect((await as("agent2").waitForModal("Only the doc's owner or an admin")).text).not.toContain("Maya");
  await notice.click("Open the list");
  const list = await as("owner").waitForModal("Maya Chen");
  expect(list.text).toContain(rule);
  expect(list.text).not.toContain("liner");
});

test("an approved fix is written however long the docs folder stays busy", async () => {
  const { files, path, draft, rule } = staleMacro("Trailer", "A trailer is collected within 6 hours.");
  await replies.write(files);
  const card = await replies.propose(draft);
  const { docs, core } = replies.bot.app;
  const edit = vi.spyOn(docs, "edit").mockResolvedValue({ state: "busy" });
  async function waitAWhile() {
    await core.db.execute(
      sql`update pgboss.job set start_after = now() - interval '1 second', retry_limit = 0 where name = 'fixes.write'`,
    );
    await replies.bot.settle();
  }
  await card.click("Approve fix");
  await replies.bot.settle();
  await waitAWhile();
  expect([edit.mock.calls.length, card.text]).toEqual([2, expect.stringContaining("Saving the fix")]);
  edit.mockRestore();
  await waitAWhile();
  expect(String(await replies.read(path))).toContain(rule);
});
