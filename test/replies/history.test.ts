import { describe, expect, it } from "vitest";
import { whyModal } from "../../blocks/replies/why-modal.js";
import { DEPENDS, DISPUTED, DOCS, idOf, RIGHT, UNCOVERED, useReplies, WRONG } from "./fixture.js";

const { fixture, as, check, approved, rows, changeDoc, viewer } = useReplies();
const replies = () => fixture.test.app.replies;
const forget = () => rows("delete from checks");
const DAY = 86_400_000;

async function opened(id: string, role = "agent") {
  const found = await replies().open(await viewer(role), id);
  return found && JSON.stringify(whyModal(found, { page: 0, isFromHistory: true }));
}

async function mark(draft: string, verdict: string, feedback: string) {
  const card = await check(draft, verdict);
  await card.click(feedback);
  await fixture.test.settle();
}

describe("an old check", () => {
  it("says whether its passage is unchanged, changed or gone, and keeps the old quote", async () => {
    const id = idOf(await check("The warranty lasts 10 days.", "Hold"));
    await changeDoc("warranty.md", `${DOCS["warranty.md"]}\nKeep the receipt.\n`);
    expect(await opened(id)).toContain("Passage unchanged");
    await changeDoc("warranty.md", DOCS["warranty.md"].replace("400", "555"));
    expect(await opened(id)).toMatch(/Passage changed.*400 days/);
    expect(await opened(id)).not.toContain("555 days");
    await changeDoc("warranty.md");
    expect(await opened(id)).toContain("Passage gone");
    await changeDoc("warranty.md", DOCS["warranty.md"]);
  });

  it("opens for its agent, and for admins within their own audience", async () => {
    const open = idOf(await check(WRONG, "Hold"));
    const restricted = idOf(await check("A goodwill credit lasts 5 days.", "Hold", { role: "owner" }));
    expect(await opened(open, "admin")).toContain("45 days");
    expect(await opened(open, "agent2")).toBeUndefined();
    expect(await opened(restricted, "owner")).toContain("77 days");
    expect(await opened(restricted, "admin")).toBeUndefined();
    expect(await replies().open({ ...(await viewer("admin")), workspace: "T1OTHER" }, open)).toBeUndefined();
  });

  it("hides a doc that its agent may no longer see", async () => {
    const card = await check("The warranty lasts 11 days.", "Hold");
    await changeDoc("warranty.md", DOCS["warranty.md"].replace("title:", "audience: billing-leads\ntitle:"));
    await card.click("Why?");
    const { text } = await as().waitForModal("no longer available");
    expect(text).not.toContain("400 days");
    await card.click("Approve suggestion");
    expect((await card.waitFor("Nothing was sent. This reply needs a fresh check")).text).not.toContain(
      "400 days",
    );
    await changeDoc("warranty.md", DOCS["warranty.md"]);
  });

  it("is found by its words, by its own agent", async () => {
    await check(`A 100% zebra. ${RIGHT}`, "Your draft");
    const search = async (words: string, role = "agent") =>
      (await replies().recent(await viewer(role), { search: words })).length;
    expect([
      await search("ZEBRA return"),
      await search("0% z"),
      await search("z%a"),
      await search("zebra", "admin"),
    ]).toEqual([1, 1, 0, 0]);
  });

  it("is listed for the doc that it cited", async () => {
    await forget();
    await (await check(WRONG, "Hold")).click("Approve suggestion");
    await as().waitFor("Approved");
    await check(RIGHT, "Good to send");
    async function listed(verdicts) {
      const period = { since: new Date(0), verdicts };
      const texts = [];
      for await (const { record } of replies().checksCiting(
        fixture.test.slack.workspace.id,
        "returns.md",
        period,
      ))
        texts.push(record.result.reply);
      return texts;
    }
    expect(await listed(undefined)).toEqual([RIGHT, WRONG]);
    expect(await listed(["HOLD"])).toEqual([WRONG]);
  });
});

describe("asking the owner", () => {
  it("asks once, and brings the answer back", async () => {
    const card = await check(`Hi kim@private.example! ${DEPENDS}`, "Ask first");
    const old = card.snapshot();
    await Promise.all([old.click("Ask the owner"), old.click("Ask the owner")]);
    await card.waitFor("Asked Priya Nair");
    await fixture.test.settle();
    const [question, ...others] = as("owner").messages({ in: "dm" });
    expect(others).toEqual([]);
    expect(question.text).toContain("Shipping to Europe takes 9 days.");

    await question.click("Answer");
    const form = await as("owner").waitForModal("Your answer");
    await (await form.fill({ "Your answer": "Ask <!channel> where they live." })).submit();
    const answer = await as().waitFor("Priya Nair answered", { in: "dm" });
    expect(answer.text).toContain("Ask <!channel> where they live.");
    await question.waitFor("Your answer went to Maya Chen");
  });

  it("works after the holding line is sent, and goes to an admin when the docs have no owner", async () => {
    const card = await check(DISPUTED, "Ask first");
    await card.click("Approve suggestion");
    await (await card.waitFor("Approved")).click("Post in");
    await (await card.waitFor("Sent to")).click("Ask the owner");
    await card.waitFor("Asked Alex Rivera");
    await as("admin").waitFor("A voucher expires after 200 days.", { in: "dm", anyTime: true });
  });
});

describe("the figures", () => {
  it("count replies, stops, overrides and reviews, within the viewer's audience", async () => {
    await forget();
    const figures = async (role: string) => replies().statistics(await viewer(role));
    await check(RIGHT, "Good to send");
    await mark("You can return an item within 60 days.", "Hold", "Correct catch");
    await mark("The warranty lasts 12 days.", "Hold", "False alarm");
    expect((await figures("admin")).falseAlarms).toEqual({ rate: null, reviews: 2 });
    await mark(UNCOVERED, "Double-check", "Correct catch");
    await (await check(WRONG, "Hold")).click("Send anyway");
    await (await (await as().waitForModal("Reason")).fill({ Reason: "Goodwill" })).submit();
    const override = await as().waitFor("Approved");
    expect(await figures("admin")).toMatchObject({ stopped: 1, overrideCount: 0, overrides: [] });
    await override.click("Done");
    await (await check(DEPENDS, "Ask first")).click("Canada");
    await as().waitFor("Approve draft");
    await check("A goodwill credit lasts 5 days.", "Hold", { role: "owner" });

    expect(await figures("admin")).toMatchObject({
      checked: 6,
      stopped: 1,
      overrideCount: 1,
      overrides: [{ reason: "Goodwill" }],
      falseAlarms: { rate: 1 / 3, reviews: 3 },
      holdsByDoc: [
        { title: "Return macro", holds: 1 },
        { title: "Returns", holds: 1 },
      ],
      unanswered: [{ question: "How long is the trial period?", times: 1 }],
    });
    expect(await figures("owner")).toMatchObject({ checked: 7, stopped: 2, overrideCount: 1, overrides: [] });
  });
});

describe("private details", () => {
  const DETAILS = /kim@private|4111 1111|hunter2/;
  const sealedOf = async (id: string) =>
    (await rows(`select sealed from checks where id = '${id}'`))[0].sealed;

  it("reach no table and no log", async () => {
    const draft = `Hi kim@private.example, card 4111 1111 1111 1111 is on file. ${WRONG}`;
    const card = await check(`password=hunter2 ${draft}`, "Hold");
    expect(card.text).toContain(draft);
    await check("? Is the warranty valid for kim@private.example?", "Your question");
    await check(`https://desk.example.com/tickets/1 ${draft}`, "Couldn't check");
    await fixture.test.settle();
    const tables = await rows(
      "select schemaname, tablename from pg_tables where schemaname in ('public', 'pgboss')",
    );
    for (const { schemaname, tablename } of tables) {
      expect(JSON.stringify(await rows(`select * from ${schemaname}."${tablename}"`))).not.toMatch(DETAILS);
    }
    expect(fixture.test.logs.join("\n")).not.toMatch(/kim@private|hunter2|return an item/);
    expect(await rows("select id from errands where sealed is not null")).toEqual([]);
  });

  it("are erased once the reply is sent or dismissed", async () => {
    for (const label of ["Post in", "Done"]) {
      const card = await approved(`Hi kim@private.example! ${RIGHT}`);
      const id = idOf(card);
      expect(await sealedOf(id)).toEqual(expect.any(String));
      await card.click(label);
      await fixture.test.settle();
      expect(await sealedOf(id)).toBeNull();
    }
  });

  it("expire after a day, and the history after its retention", async () => {
    const card = await check(`Hi kim@private.example! ${RIGHT}`, "Good to send");
    fixture.test.advance(DAY + 1000);
    await card.click("Approve draft");
    await as().waitFor("more than a day old");
    await card.click("Edit and recheck");
    expect((await as().waitForModal("Private details were erased")).value("Draft reply")).toContain(
      "[email 1]",
    );
    await fixture.test.restart({ SURESEND_RETENTION_DAYS: "2" });
    expect(await sealedOf(idOf(card))).toBeNull();

    fixture.test.advance(DAY);
    await fixture.test.restart();
    for (const table of [
      "checks",
      "citations",
      "approvals",
      "sends",
      "owner_questions",
      "doc_gaps",
      "errands",
    ]) {
      expect(await rows(`select * from ${table}`)).toEqual([]);
    }
  });
});
