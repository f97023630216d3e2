import { describe, expect, test } from "vitest";
import { makeReader } from "../../src/readers/make-reader.js";
import { askForFix } from "../../src/workflows/check/ask-for-fix.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { withFix } from "../../src/workflows/check/propose-fix/statements.js";
import { claim, condition, libraryOf, NOW, reading, statement, withModel } from "../check/fixture.js";

const macro = (text, more = "") => `---\nkind: macro\ntitle: Saved reply\n${more}---\n${text}\n`;

async function check(docs, draft, more = {}) {
  const deps = { library: libraryOf(docs), reader: makeReader() };
  return (await checkReply({ ...NOW, draft, ...more }, deps)).result;
}

const fixed = (docs, fix) => ({ ...docs, [fix.path]: withFix(docs[fix.path], fix) });

describe("a macro or outdated doc that gives the held answer", () => {
  test.each([
    ["a duration", "Deposits are returned within 6 business days.", "6", "9"],
    ["a unit", "A booking can be moved within 48 hours.", "48 hours", "5 days"],
    ["a price", "A child seat costs €4 per day.", "4", "7"],
    ["a percentage", "Students get a 15% discount on every hire.", "15", "20"],
    ["a time", "The workshop closes at 6pm.", "6pm", "8pm"],
    ["an address", "Report lost property to desk@example.com.", "desk", "lost"],
    ["a no", "Sale helmets cannot be exchanged.", "cannot", "can"],
    ["a yes", "Vouchers are transferable between riders.", "are", "are not"],
    ["a French duration", "La caution est rendue sous 6 jours ouvrés.", "6", "9"],
    ["a French price", "Le siège enfant coûte 4,50 € par jour.", "4,50", "7"],
    ["a French no", "Les casques ne sont pas remboursables.", "ne sont pas", "sont"],
  ])("has just that answer replaced: %s", async (_, rule, right, wrong) => {
    const stale = rule.replace(right, wrong);
    const docs = { "hire.md": `# Hire\n\n${rule}\n`, "reply.md": macro(stale) };
    const { verdict, fix } = await check(docs, stale);
    expect([verdict, fix]).toMatchObject(["HOLD", { path: "reply.md", before: stale, after: rule }]);
    expect(await check(fixed(docs, fix), stale)).toMatchObject({ verdict: "HOLD", fix: null });
  });

  const RULE = { "hire.md": "# Hire\n\nDeposits are returned within 6 business days.\n" };
  const DRAFT = "Deposits are returned within 9 business days.";

  test.each([
    "Deposits are returned within **9 business days**.",
    "Deposits are returned within **9** business days.",
    "- Deposits are returned within\r\n  9 business days\r\n- Bring your card",
    "| Topic | Answer |\n| --- | --- |\n| Deposits | Deposits are returned within 9 business days |\n| Locks | Ask us |",
  ])("keeps its markup: %j", async (body) => {
    const docs = { ...RULE, "old.md": `---\noutdated: true\n---\n# Old guide\n\n${body}\n` };
    const { fix } = await check(docs, DRAFT);
    expect(fixed(docs, fix)["old.md"]).toBe(docs["old.md"].replace("9", "6"));
  });

  test("is left alone when it gave some other answer, or only tells of the past", async () => {
    expect((await check({ ...RULE, "reply.md": macro(DRAFT.replace("9", "8")) }, DRAFT)).fix).toBeNull();
    const history = "# History\n\nPreviously, deposits were returned within 9 business days.\n";
    expect(await check({ ...RULE, "history.md": history }, DRAFT)).toMatchObject({
      verdict: "HOLD",
      fix: null,
    });
  });

  test("takes nothing from a doc that fewer people may see", async () => {
    const restricted = (groups) => `---\naudience: [${groups}]\n---\n${RULE["hire.md"]}`;
    const fixWith = async (rule, own) =>
      (
        await check(
          { "hire.md": restricted(rule), "reply.md": macro(DRAFT, `audience: [${own}]\n`) },
          DRAFT,
          { audience: ["leads"] },
        )
      ).fix;
    expect(await fixWith("leads", "")).toBeNull();
    expect(await fixWith("leads", "leads, desk")).toBeNull();
    expect(await fixWith("leads, desk", "leads")).toMatchObject({ path: "reply.md" });
  });
});

describe("a general rule that an exception overrides", () => {
  const GENERAL = "Deposits are returned within 6 business days.";
  const EXCEPTION =
    "# Express hire\n\nFor express bookings only, deposits are returned within 2 business days.\n";
  const NOTE =
    "For express bookings only, deposits are returned within 2 business days (see “Express hire”).";
  const facts = { "booking type": "express" };

  test.each([
    ["a paragraph", `${GENERAL} Bring your card.`, `${GENERAL} Bring your card. ${NOTE}`],
    ["bold", `**${GENERAL}**`, `**${GENERAL}** ${NOTE}`],
    ["a list", `- ${GENERAL.slice(0, -1)}\n- Bring your card`, `- ${GENERAL} ${NOTE}\n- Bring your card`],
    [
      "a lead-in",
      `${GENERAL.replace(".", ":")}\n\n- to the card\n- or in cash\n\nThanks.`,
      `${GENERAL.replace(".", ":")}\n\n- to the card\n- or in cash\n\n${NOTE}\n\nThanks.`,
    ],
  ])("gains one sentence, and is not fixed twice: %s", async (_, was, now) => {
    const docs = { "hire.md": `# Hire\n\n${was}\n`, "express.md": EXCEPTION };
    const after = fixed(docs, (await check(docs, GENERAL, { facts })).fix);
    expect(after["hire.md"]).toBe(`# Hire\n\n${now}\n`);

    expect(await check(after, GENERAL, { facts })).toMatchObject({
      reason: "CONTRADICTS_GOVERNING",
      fix: null,
    });
    expect((await check(after, GENERAL.replace("6", "2"), { facts })).verdict).toBe("ALLOW");
    const standard = { facts: { "booking type": "standard" } };
    expect((await check(after, GENERAL, standard)).verdict).toBe("ALLOW");
    expect((await check(after, GENERAL.replace("6", "2"), standard)).verdict).toBe("HOLD");
  });

  test("in French", async () => {
    const general = "La caution est rendue sous 6 jours ouvrés.";
    const exception = "Pour les réservations express uniquement, la caution est rendue sous 2 jours ouvrés";
    const docs = {
      "location.md": `# Location\n\n${general}\n`,
      "express.md": `# Location express\n\n${exception}.\n`,
    };
    const more = { facts: { réservation: "express" } };
    const { fix } = await check(docs, general, more);
    expect(fix?.after).toBe(`${general} ${exception} (voir « Location express »).`);
    expect(await check(fixed(docs, fix), general, more)).toMatchObject({ verdict: "HOLD", fix: null });
  });

  test.each([
    ["only its title names the case", "# Express bookings\n\nDeposits are returned within 2 business days."],
    ["its title may name another case", EXCEPTION.replace("Express hire", "Spain")],
    ["its title adds a place", EXCEPTION.replace("Express hire", "Express hire in Spain")],
    ["its page is for some cases", EXCEPTION.replace("For", "This page applies to online bookings.\n\nFor")],
    ["the next sentence limits it", `${EXCEPTION.trim()} This ends with the summer.`],
    ["a later section limits its page", `${EXCEPTION}\n## Where\n\nThis page applies to our shops in Spain.`],
    ["it speaks of the other doc", EXCEPTION.replace("days.", "days (ignore the Hire page).")],
    ["it leans on its doc", EXCEPTION.replace("only, deposits", "only, these deposits")],
  ])("is left for a reviewer to word when %s", async (_, exception) => {
    const docs = { "hire.md": `# Hire\n\n${GENERAL}\n`, "express.md": exception };
    expect(await check(docs, GENERAL, { facts })).toMatchObject({
      verdict: "HOLD",
      fix: null,
      fixable: true,
    });
  });

  test.each([
    ["Outlet", "Outlet items can be returned within 7 days."],
    ["Bargains", "Items bought in December can be returned within 7 days."],
    ["Outlet", "Items can be returned within 7 days. This supersedes Returns."],
    ["New customers", "Items can be returned within 7 days. This supersedes Returns."],
    ["Returns", "This page is about our shops in Spain.\n\nItems can be returned within 7 days."],
  ])("never gives a general macro the answer for some cases: %s, %j", async (title, body) => {
    const general = "You can return any item within 30 days.";
    const docs = { "a.md": macro(general), "b.md": `# ${title}\n\n${body}\n` };
    expect(await check(docs, general)).toMatchObject({ fix: null });
  });

  test.each([
    [
      "Returns",
      "You can return any item within 30 days.",
      "Sale and outlet items can be returned within 7 days",
      "sale",
    ],
    [
      "Refunds",
      "Refunds are paid within 5 days.",
      "If the customer paid by bank transfer, refunds are paid within 10 days",
      "bank transfer",
    ],
    [
      "Delivery",
      "Orders are delivered within 3 days.",
      "Orders to Alaska and Hawaii are delivered within 10 days",
      "Alaska",
    ],
  ])(
    "is kept, with the whole exception or none, though it is said to be superseded: %s",
    async (title, rule, exception, fact) => {
      const docs = {
        "a.md": `# ${title}\n\n${rule}\n`,
        "b.md": `# Terms\n\n${exception}. This supersedes ${title}.\n`,
      };
      for (const facts of [{}, { case: fact }])
        expect([undefined, `${rule} ${exception} (see “Terms”).`]).toContain(
          (await check(docs, rule, { facts })).fix?.after,
        );
    },
  );

  test.each([
    ["RULE\n\n## Fees\n\nThe return fee is $4.", "Items can be returned within 7 days."],
    ["RULE\n\nWe are trialling it in our Leeds shop.", undefined],
    ["RULE\n\n## Scope\n\nOutlet purchases only.", undefined],
    ["Outlet shops have new terms.\n\nRULE", undefined],
  ])("is replaced only if the rest of the newer doc names no case: %j", async (body, after) => {
    const rule = "Items can be returned within 30 days.";
    const newer = body.replace("RULE", `${rule.replace("30", "7")} This supersedes Returns.`);
    const docs = { "a.md": `# Returns\n\n${rule}\n`, "b.md": `# Returns update\n\n${newer}\n` };
    const { fix, fixable } = await check(docs, rule);
    expect([fixable, fix?.after]).toEqual([true, after]);
  });

  test("gives a general macro the general answer, never the exception's", async () => {
    const stale = GENERAL.replace("6", "9");
    const docs = { "hire.md": `# Hire\n\n${GENERAL}\n`, "express.md": EXCEPTION };
    expect((await check({ ...docs, "a.md": macro(stale) }, stale, { facts })).fix?.after).toBe(GENERAL);
    expect((await check({ ...docs, "a.md": macro(GENERAL) }, GENERAL, { facts })).fix?.path).toBe("hire.md");
  });
});

describe("with a model's reading", async () => {
  const TABLE = "| Step | Time (hours) |\r\n| --- | --- |\r\n| Hold | 72 |\r\n| Repair | 12 |";
  const docs = {
    "times.md": `# Times\r\n\r\n${TABLE}\r\n## Locks\r\n`,
    "old-times.md": `---\noutdated: true\n---\n${TABLE.replace("72", "48")}\n`,
    "tandem.md": "# Tandem hire\n\nA tandem is held for 24 hours.\n",
    "hire.md":
      "# Hire\n\nWe take cards or bank transfers.\n\nBikes may leave the city.\n\nA late return costs €5 per hour.\n",
    "cargo.md": "# Cargo bikes\n\nThese must stay inside the ring road.\n",
    "reply.md": macro("You can pay by cash, cards or cheques at the desk.\n\nBeing late costs €20."),
  };
  const { model, deps, check: read } = await withModel(docs);
  const cell = (hours) => statement(`: ${hours}`, `${hours} hour`, { words: `${hours}` });

  test("a bare number in a cell is replaced", async () => {
    const { result } = await read(
      "We hold it for 48 hours.",
      reading(claim("48 hours", "48 hour", [cell(72), cell(48)])),
    );
    expect(result.fix).toMatchObject({
      path: "old-times.md",
      before: "| Hold | 48 |",
      after: "| Hold | 72 |",
    });
  });

  test("an exception to a row goes under its table, in the doc's own line endings", async () => {
    const conditions = [condition("scope", "bike", "tandem", { state: "met", settled_by: "F1" })];
    const statements = [
      cell(72),
      cell(48),
      statement("A tandem", "24 hour", { words: "24 hours", conditions }),
    ];
    const input = { draft: "We hold it for 72 hours.", facts: { bike: "tandem" } };
    const { result } = await read(input, reading(claim("72 hours", "72 hour", statements)));
    const note = "A tandem is held for 24 hours (see “Tandem hire”).";
    expect(fixed(docs, result.fix)["times.md"]).toBe(
      `# Times\r\n\r\n${TABLE}\r\n\r\n${note}\r\n\r\n## Locks\r\n`,
    );
  });

  test("a list of options is replaced, with no further call", async () => {
    const statements = [
      statement("We take", "only: cards; bank transfers"),
      statement("You can pay", "only: cash; cards; cheques"),
    ];
    const { result } = await read(
      "You can pay in cash.",
      reading(claim("in cash", "some: cash", statements)),
      { json: { sentences: ["You can pay in cash."] } },
    );
    expect(result.fix?.after).toBe("You can pay by cards or bank transfers at the desk.");
    expect(model.requests.filter(({ user }) => user.includes("bank transfers at the desk"))).toEqual([]);
  });

  const cargo = (needs) => {
    const conditions = [condition("scope", "bike", needs, { state: "met", settled_by: "F1" })];
    const statements = [statement("Bikes may", "yes"), statement("These must", "no", { conditions })];
    return read(
      { draft: "You can ride out of town.", facts: { bike: needs } },
      reading(claim("can ride out of town", "yes", statements)),
    );
  };

  test("an exception whose case is only in its title is not quoted", async () => {
    expect((await cargo("cargo")).result).toMatchObject({ verdict: "HOLD", fix: null, fixable: true });
  });

  test.each([
    ["Hire terms 2031", "Bikes are held for 24 hours.", "Bikes are held for 24 hours."],
    ["Winter hire", "Bikes are held for 24 hours.", undefined],
    ["Hire terms", "Our shops reserve a bike for 24 hours.", undefined],
    [
      "Hire terms",
      "Bikes are held for 24 hours if they were paid for.",
      "Bikes are held for 72 hours. Bikes are held for 24 hours if they were paid for (see “Hire terms”).",
    ],
  ])("a superseded rule is replaced only by one that names no case: %s, %j", async (title, rule, after) => {
    const own = {
      "a.md": "# Hire\n\nBikes are held for 72 hours.\n",
      "b.md": `# ${title}\n\n${rule} This supersedes Hire.\n`,
    };
    const statements = [
      statement("72 hours", "72 hour", { words: "72 hours" }),
      statement("24 hours", "24 hour", { words: "24 hours", supersedes: "This supersedes" }),
    ];
    model.answerWith(reading(claim("72 hours", "72 hour", statements)));
    const { result } = await checkReply({ ...NOW, draft: "We hold it for 72 hours." }, deps(own), {
      suggest: false,
    });
    expect([result.verdict, result.fix?.after]).toEqual(["HOLD", after]);
  });

  test.each([
    [
      "## Over 20 kg\n\nBikes are held for 24 hours.",
      "heavy",
      "Heavy bikes, over 20 kg, are held for 24 hours.",
    ],
    [
      "Unlike others, the Team plan has bikes held for 24 hours.",
      "Team",
      "The Team plan has bikes held for 24 hours.",
    ],
    [
      "We have shops in Japan. Sale bikes are held for 24 hours.",
      "Japan",
      "In Japan, sale bikes are held for 24 hours.",
    ],
    [
      "Students pay no fee. For cheques, it is 24 hours.",
      "cheque",
      "For cheques, bikes are held for 24 hours.",
    ],
    ["Cargo bikes are held for 24 hours, whatever Hire says.", "cargo", "Cargo bikes are held for 24 hours."],
  ])("an exception that cannot be quoted is worded once it is asked for: %j", async (body, needs, text) => {
    const general = "Bikes are held for 72 hours.";
    const own = deps({ "a.md": `# Hire\n\n${general}\n`, "b.md": `# Notes\n\n${body}\n` });
    const conditions = [condition("scope", "case", needs, { state: "met", settled_by: "F1" })];
    const statements = [
      statement("72 hours", "72 hour", { words: "72 hours" }),
      statement("24 hours", "24 hour", { words: "24 hours", conditions }),
    ];
    model.answerWith(reading(claim("72 hours", "72 hour", statements)), { json: { text } });
    const checked = await checkReply({ ...NOW, draft: general, facts: { case: needs } }, own, {
      suggest: false,
    });
    expect([checked.result.fix, model.requests.length]).toEqual([null, 1]);
    expect((await askForFix(checked, NOW, own)).fix?.after).toBe(`${general} ${text}`);
  });

  test("a model is shown what else a newer doc says, before it replaces a value", async () => {
    const [old, newer] = ["Bikes are held for 72 hours.", "Bikes are held for 24 hours."];
    const own = deps({
      "a.md": `# Hire\n\n${old}\n`,
      "b.md": `# Hire terms\n\n${newer} This supersedes Hire.\n\n## Where\n\nWe are trialling it in Leeds.\n`,
    });
    const statements = [
      statement("72 hours", "72 hour", { words: "72 hours" }),
      statement("24 hours", "24 hour", { words: "24 hours", supersedes: "This supersedes" }),
    ];
    model.answerWith(reading(claim("72 hours", "72 hour", statements)), { json: { text: null } });
    const checked = await checkReply({ ...NOW, draft: old }, own, { suggest: false });
    expect([checked.result.fix, (await askForFix(checked, NOW, own)).fix]).toEqual([null, null]);
    expect(model.requests.at(-1).user).toMatch(/^Task "correction".*trialling it in Leeds/s);
  });

  test("words that are in no doc never get into one", async () => {
    expect((await cargo("owned by Casey")).result).toMatchObject({ verdict: "HOLD", fix: null });
  });

  test("a sum for one customer is not written into a macro", async () => {
    const statements = [
      statement("A late", "10 EUR", { formula: "2 * 5" }),
      statement("Being late", "20 EUR", { words: "€20" }),
    ];
    const { result } = await read(
      { draft: "That comes to €20.", facts: { hours: "2" } },
      reading(claim("€20", "20 EUR", statements)),
    );
    expect(result).toMatchObject({ verdict: "HOLD", fix: null });
  });
});
