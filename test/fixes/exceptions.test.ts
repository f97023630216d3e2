import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { post, tokenFor } from "../api/clients.js";
import { claim, condition, reading, statement } from "../check/fixture.js";
import { startModelServer } from "../support/model-server.js";
import { doc, useReplies } from "./fixture.js";

const RETURNS = "You can return any item within 30 days.";
const SALE = "Sale and outlet items can be returned within 7 days";

describe("with the built-in reader", () => {
  const example = (name) => readFileSync(`examples/docs/${name}`, "utf8");
  const replies = useReplies(() => ({
    docs: { "returns.md": example("returns.md"), "clearance-sale.md": example("clearance-sale.md") },
  }));
  const { as, check, propose, read, write } = replies;

  async function approve(card) {
    await card.click("Approve fix");
    await card.waitFor("Doc fixed");
  }

  test("the examples' clearance exception leaves every right reply passing", async () => {
    const rule = "You can return an item within 30 days of delivery.";
    await approve(await propose(`item=clearance ${rule}`));
    expect(String(await read("returns.md"))).toBe(
      example("returns.md").replace(
        "original box.",
        "original box. Clearance items can be returned within 14 days of delivery (see “Clearance sale”).",
      ),
    );
    for (const draft of [`item=regular ${rule}`, rule, `item=clearance ${rule.replace("30", "14")}`])
      await check(draft, "Good to send");
    expect((await check(`item=clearance ${rule}`)).buttons).not.toContain("Fix the doc");
  });

  test("a shorter warranty is added in its own words, and no rewording may undo the general case", async () => {
    const rule = "Every product has a 2-year warranty.";
    await write({
      "warranty.md": doc("Warranty", rule),
      "refurbished.md": doc("Refurbished goods", "Refurbished products have a 6-month warranty."),
    });
    const card = await propose(`product=refurbished ${rule}`);
    await card.click("Edit");
    const form = await as("owner").waitForModal("Edit the fix");
    await form.fill({ After: "Every product has a 6-month warranty." });
    await form.submit();
    await form.waitFor("would turn a right reply on the general case from Good to send to Hold");
    await form.close();
    await approve(card);
    expect(String(await read("warranty.md"))).toContain(
      `${rule} Refurbished products have a 6-month warranty (see “Refurbished goods”).`,
    );
  });

  test("an exception's sentence follows its paragraph through an edit", async () => {
    const [rule, exception] = [
      "Luggage is stored for 6 days.",
      "For express bookings only, luggage is stored for 2 days",
    ];
    await write({
      "bags.md": doc("Luggage", `${rule} Ask at the desk.`),
      "fast.md": doc("Express luggage", `${exception}.`),
    });
    const card = await propose(`"booking type"=express ${rule}`);
    await write({ "bags.md": doc("Luggage", `${rule} Ask the porter.`) });
    await approve(card);
    expect(String(await read("bags.md"))).toBe(
      doc("Luggage", `${rule} Ask the porter. ${exception} (see “Express luggage”).`),
    );
  });

  test("in doubt nothing is proposed, and the reviewer writes it", async () => {
    const rule = "Deposits are refunded within 6 business days.";
    await write({
      "deposits.md": doc("Deposits", rule),
      "express.md": doc("Express bookings", "Deposits are refunded within 2 business days."),
    });
    const card = await propose(`"booking type"=express ${rule}`);
    expect(card.buttons).toEqual(["Edit", "Dismiss"]);
    await card.click("Edit");
    const form = await as("owner").waitForModal("Edit the fix");
    const after = `${rule} For express bookings, deposits are refunded within 2 business days.`;
    await form.fill({ After: after });
    await form.submit();
    await card.waitFor("After");
    await approve(card);
    expect(String(await read("deposits.md"))).toBe(doc("Deposits", after));
  });
});

describe("with a model", async () => {
  const model = await startModelServer();
  afterAll(() => model.stop());
  const replies = useReplies(() => ({ env: model.env() }));
  const { check, propose, read, write } = replies;
  const isWording = ({ schema }) => !!schema?.properties?.text;

  /** A model that reads one rule and its exception, and words their fix as `wording`. */
  async function given(
    name,
    [rule, ruled],
    [exception, excepted],
    { needs, wording, title = `${name} notes` },
  ) {
    const words = /\d+ \p{L}+(?: days)?/u;
    model.answerWith((request) => {
      if (isWording(request)) return wording === undefined ? { status: 400 } : { json: { text: wording } };
      const reply = /^R1 (.*)/m.exec(request.user)?.[1];
      if (!reply) return { json: { sentences: [rule] } };
      const state = request.user.includes(`F1 "case: ${needs ?? "special"}"`) ? "met" : "not_met";
      const conditions = needs ? [condition("scope", "case", needs, { state, settled_by: "F1" })] : [];
      const said = (text, answer, more = {}) =>
        statement(text, answer, { words: words.exec(text)?.[0] ?? null, ...more });
      const supersedes = /This \w+ \w+\./.exec(exception)?.[0] ?? null;
      const own = exception.split(".")[0];
      const statements = [
        said(rule, ruled),
        ...(state === "met" ? [{ ...said(own, excepted, { conditions, supersedes }) }] : []),
      ];
      const isRule = reply.includes(rule);
      const text = isRule ? rule : own;
      return reading(claim(words.exec(text)?.[0] ?? text, isRule ? ruled : excepted, statements))(request);
    });
    await write({ [`${name}.md`]: doc(name, rule), [`1-${name}.md`]: doc(title, exception) });
    return `case="${needs ?? "special"}" ${rule}`;
  }

  test.each([
    {
      name: "Returns",
      rule: [RETURNS, "<= 30 day"],
      exception: [`${SALE}. This supersedes Returns.`, "<= 7 day"],
      title: "Sale items",
      added: `${SALE} (see “Sale items”).`,
    },
    {
      name: "Refunds",
      rule: ["Refunds are paid within 5 days.", "<= 5 day"],
      exception: [
        "If the customer paid by bank transfer, refunds are paid within 10 days. This supersedes Refunds.",
        "<= 10 day",
      ],
      wording: "Refunds are paid within 10 days.",
      added: "If the customer paid by bank transfer, refunds are paid within 10 days (see “Refunds notes”).",
    },
    {
      name: "Delivery",
      rule: ["Orders are delivered within 3 business days.", "<= 3 business_day"],
      exception: [
        "Orders to Alaska and Hawaii are delivered within 10 business days. This overrides Delivery.",
        "<= 10 business_day",
      ],
      needs: "Alaska",
      wording: "Orders to Alaska are delivered within 10 business days.",
      added: "Orders to Alaska and Hawaii are delivered within 10 business days (see “Delivery notes”).",
    },
    {
      name: "Touring",
      rule: ["Bikes may leave the city.", "yes"],
      exception: ["These may not leave the city.", "no"],
      title: "Cargo bikes",
      needs: "cargo",
      wording: "Cargo bikes may not leave the city (see “Cargo bikes”).",
    },
    {
      name: "Kaution",
      rule: ["Die Kaution wird innerhalb von 6 Tagen erstattet.", "<= 6 day"],
      exception: ["Bei Gruppen und Vereinen wird die Kaution innerhalb von 9 Tagen erstattet.", "<= 9 day"],
      title: "Gruppen",
      needs: "Gruppen",
      wording: "Bei Gruppen und Vereinen wird die Kaution innerhalb von 9 Tagen erstattet (siehe „Gruppen“).",
    },
  ])(
    "$name keeps its rule, and gains the whole exception",
    async ({ name, rule, exception, added, ...more }) => {
      const held = await check(await given(name, rule, exception, more));
      expect(model.requests.filter(isWording)).toEqual([]);
      await held.click("Fix the doc");
      const card = await replies.as("owner").waitFor("Doc fix proposed", { in: "review", anyTime: true });
      await card.click("Approve fix");
      await card.waitFor("Doc fixed");
      expect(String(await read(`${name}.md`))).toBe(doc(name, `${rule[0]} ${added ?? more.wording}`));
      expect(model.requests.filter(isWording)).toHaveLength(1);
    },
  );

  test.each([
    ["sees no true fix", "Lockers", null],
    ["adds a number", "Racks", "Racks for tandems are kept for 2 days, at $5 each."],
    ["leaves out the case", "Crates", "Crates are kept for 2 days."],
  ])("the reviewer writes it when the model %s", async (_, name, wording) => {
    const [rule, exception] = [`${name} are kept for 8 days.`, `These ${name} are kept for 2 days.`];
    const more = { needs: "tandems", title: `${name} for tandems`, wording };
    const card = await propose(await given(name, [rule, "8 day"], [exception, "2 day"], more));
    expect(card.buttons).toEqual(["Edit", "Dismiss"]);
  });

  test("a chosen side that names some cases is added as an exception, not copied", async () => {
    const [rule, exception] = [
      "Tents are held for 8 days.",
      "If the hirer paid in cash, tents are held for 2 days",
    ];
    const card = await propose(
      await given("Tents", [rule, "8 day"], [`${exception}.`, "2 day"], {}),
      "Ask first",
    );
    await card.click("This one is right", { nth: 0 });
    await card.waitFor(`${rule} ${exception} (see “Tents notes”).`);
  });

  test("a program gets the model's words when it asks for the fix, from docs alone", async () => {
    const [rule, wording] = ["Pumps are lent for 8 days.", "Pumps for racers are lent for 2 days."];
    const more = { needs: "racers", title: "Pumps for racers", wording };
    await given("Pumps", [rule, "8 day"], ["These are lent for 2 days.", "2 day"], more);
    const request = { reply: rule, customer: "Hi, it's Casey.", facts: { case: "racers" } };
    const token = await tokenFor(replies.bot);
    const answerTo = async (route) => (await post(replies.bot, route, token, request)).body;
    expect(await answerTo("/api/check")).toMatchObject({ fix: null, fixable: true });
    expect((await answerTo("/api/fix")).fix?.after).toBe(`${rule} ${wording}`);
    expect(model.requests.filter(isWording).map(({ user }) => user.includes("Casey"))).toEqual([false]);
  });
});
