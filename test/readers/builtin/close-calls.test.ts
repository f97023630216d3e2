import { describe, expect, it } from "vitest";
import { parseDoc } from "../../../src/docs/parse.js";
import { splitDoc } from "../../../src/docs/passages.js";
import { readBuiltIn } from "../../../src/readers/builtin/read.js";
import { makeReader } from "../../../src/readers/make-reader.js";
import { checkReply } from "../../../src/workflows/check/check.js";
import { libraryOf, NOW } from "../../check/fixture.js";
import { checkerOf } from "./check.js";

const verdictOf = (texts, reply, facts = {}) =>
  checkerOf(Object.fromEntries([texts].flat().map((text, index) => [`${index}.md`, text]))).check(reply, {
    facts,
  }).verdict;

const UNUSED = "You can return items within 30 days of delivery if they are unused.";
const LAST_BILL = "You must return the tent within 7 days of your last billing date.";
const LOAN = "# Repairs\n\nIf a repair takes more than 2 days, we lend you a tent for free.";
const CHECK_OUT = "You must check out within 3 hours, or within 1 hour if the site is full.";

it.each([
  ["Limescale damage is not covered.", "The warranty does not cover water damage.", "CAUTION"],
  ["Return an item within 30 days of delivery.", "Return an item within 30 days of purchase.", "CAUTION"],
  [
    "Request the discount before travel; refunds can be requested within 90 days.",
    "Travel now and request the discount within 90 days.",
    "CAUTION",
  ],
  [LAST_BILL, LAST_BILL, "ALLOW"],
  [LAST_BILL, LAST_BILL.replace("last", "next"), "CAUTION"],
  [LAST_BILL, LAST_BILL.replace("last ", ""), "CAUTION"],
  [LOAN, "We lend you a tent for free.", "CAUTION"],
  [LOAN, "If a repair takes a long time, we lend you a tent for free.", "CAUTION"],
  [LOAN, "If a repair takes more than 2 days, we lend you a tent for free.", "ALLOW"],
  ["Subscribers get 10% off.", "The staff discount is 30%.", "CAUTION"],
  ["The first restore is free.", "A restore is free.", "CAUTION"],
  ["Admins can remove owners.", "Owners can remove admins.", "CAUTION"],
  ["Guests can book a table.", "Guests must book a table.", "CAUTION"],
  [
    "A tent can be exchanged within 20 days. This does not apply in winter.",
    "A tent can be exchanged within 20 days.",
    "CAUTION",
  ],
  [
    "# Plans\n\nMost teams pick Summit.\n\n## Summit\n\nBackups are kept for 90 days.",
    "Backups are kept for 90 days.",
    "CAUTION",
  ],
  ["---\nkind: macro\n---\nBonds are released in 6 days.", "Bonds are released in 6 days.", "CAUTION"],
  [UNUSED, "You can return the kettle within 30 days.", "CAUTION"],
  [UNUSED, "You can return the kettle within 45 days.", "HOLD"],
  [UNUSED, UNUSED, "ALLOW"],
  [`Available only on the larger plan.\n\n## Returns\n\n${UNUSED}`, UNUSED, "CAUTION"],
  [`Owner: Ann Lee (Support).\n\n## Returns\n\n${UNUSED}`, UNUSED, "ALLOW"],
  [UNUSED, UNUSED.replace("are", "are not"), "CAUTION"],
  [
    "Items can be returned within 30 days except furniture.",
    "Furniture can be returned within 30 days.",
    "CAUTION",
  ],
  [
    "Items can be returned within 30 days except furniture.",
    "Furniture can be returned within 9 days.",
    "CAUTION",
  ],
  ["If the tent is wet, we keep the bond.", "If the tent is wet, we keep the bond.", "ALLOW"],
  ["If the tent is wet, we keep the bond.", "If the tent is not wet, we keep the bond.", "CAUTION"],
  ["Accounts cannot be moved to the old server.", "Accounts can be moved.", "CAUTION"],
  [CHECK_OUT, "You must check out within 3 hours.", "CAUTION"],
  [CHECK_OUT, "You must check out within 1 hour.", "CAUTION"],
  [CHECK_OUT, "You must check out within 8 hours.", "HOLD"],
  ["You can exchange a tent within 20 days.", "You have 3 days left to exchange the tent.", "CAUTION"],
  ["Not refundable:\n\n- shower tokens\n- fishing licences", "Shower tokens are refundable.", "HOLD"],
  [
    "Not refundable:\n\n- shower tokens\n- fishing licences",
    "Sorry, shower tokens aren't refundable.",
    "ALLOW",
  ],
])("%j makes %j %s", (doc, reply, verdict) => {
  expect(verdictOf(doc, reply)).toBe(verdict);
});

it.each([
  "Free return shipping does not apply to furniture.",
  "Return shipping is not free for furniture.",
  "Customers pay for furniture returns.",
])("does not pass the general rule for a case that has its own: %s", (other) => {
  const rule = "Return shipping is free.";
  expect(verdictOf([rule, other], rule, { item: "furniture" })).toBe("CAUTION");
});

describe.each([
  [
    "a table",
    (rows) => `| Zone | Delivery time |\n|---|---|\n${rows((zone, days) => `| ${zone} | ${days} days |`)}`,
  ],
  [
    "bare cells",
    (rows) => `| Zone | Days |\n|---|---|\n${rows((zone, days) => `| Zone ${zone} | ${days} |`)}`,
  ],
  ["a list", (rows) => rows((zone, days) => `- Zone ${zone}: ${days} days`)],
  ["sentences", (rows) => rows((zone, days) => `Delivery to Zone ${zone} takes ${days} days.`)],
])("zones in %s", (_, layOut) => {
  const doc = `# Delivery\n\n${layOut((row) => [2, 2, 6, 9].map((days, index) => row(index + 1, days)).join("\n"))}`;

  it.each([
    ["Delivery takes 2 days.", {}, "ESCALATE"],
    ["Delivery to Zone 2 takes 2 days.", {}, "ALLOW"],
    ["Delivery takes 2 days.", { zone: "3" }, "HOLD"],
  ])("%j with %j is %s", (reply, facts, verdict) => {
    expect(verdictOf(doc, reply, facts)).toBe(verdict);
  });
});

it.each([
  "The bond is released in 6 days with a bottle of cider.",
  "The bond is released in 6 days, so keep the lantern.",
  "The bond is released in 6 days, but not now.",
  "Sorry, dogs sleep outside.",
  "Glad to say the sauna is yours.",
  "Yesterday we doubled your balance.",
  "Hi keep the lantern.",
  "The lantern is waterproof, see https://lanterns.example/help",
])("lets no promise hide in %j", (reply) => {
  expect(verdictOf("The bond is released in 6 days.", reply)).toBe("CAUTION");
});

it.each([
  "Track your parcel at https://carrier.example/track.",
  "More details are at shop.example.org/help.",
])("leaves the link in %j to the rule for links", async (draft) => {
  const library = libraryOf({ "a.md": "Track your parcel at https://parcels.example/track." });
  const { result } = await checkReply({ ...NOW, draft }, { library, reader: makeReader() });
  expect(result).toMatchObject({
    verdict: "ALLOW",
    suggestion: null,
    notices: [expect.stringContaining("Not checked")],
  });
});

describe("a passage that says the very same", () => {
  const reply = "Backups are kept for 90 days.";
  const [passage] = splitDoc(parseDoc("a.md", `${reply} Only on the larger plan.`));
  const [sentence, note] = passage.sentences;
  const statementsOn = (changes) =>
    readBuiltIn({
      reply,
      customer: "",
      facts: {},
      passages: [{ ...passage, sentences: [sentence], notes: [], ...changes }],
    }).claims[0].statements;

  it("decides, unless it has a hole or a note governs it", () => {
    expect(statementsOn({})).toHaveLength(1);
    expect(statementsOn({ sentences: [{ ...sentence, hole: true }] })).toEqual([]);
    expect(statementsOn({ notes: [{ ...note, headings: [] }] })).toEqual([]);
  });
});

it("cites a few of a thousand like rows, and finds the one that is named", () => {
  const rows = Array.from({ length: 1000 }, (_, zone) => `| ${zone} | ${zone === 900 ? 9 : 2} days |`);
  const { check, read } = checkerOf({ "a.md": `| Zone | Delivery time |\n|---|---|\n${rows.join("\n")}` });
  expect(check("Delivery takes 2 days.").verdict).toBe("ESCALATE");
  expect(read("Delivery takes 2 days.").claims[0].statements.length).toBeLessThan(20);
  expect(check("Delivery to Zone 900 takes 2 days.").verdict).toBe("HOLD");
});

const RIDERS = "You can add up to 3 riders.";
const DUE = "Invoices are due within 21 days.";
const LABEL = "The return label costs $9.";
const CLEARANCE = `# Returns\n\n:::caution[Clearance items]\nClearance items cannot be returned.\n:::\n\n## Label\n\n${LABEL}`;
const PRICES = "| Plan | Monthly price | Excess |\n|---|---|---|\n| Solo | $9 | $50 |\n| Duo | $15 | $80 |";

it.each([
  [`Available on Cargo only.\n\n${RIDERS}`, RIDERS, { plan: "City" }, "CAUTION"],
  [`Note: Sharing is only available on the Cargo plan.\n\n${RIDERS}`, RIDERS, {}, "CAUTION"],
  [`Group sharing is only available on the Cargo plan.\n\n${RIDERS}`, RIDERS, {}, "CAUTION"],
  [`This billing option is only available on the Cargo plan.\n\n${DUE}`, DUE, {}, "CAUTION"],
  [`Bank transfers are only available on the Cargo plan.\n\n${DUE}`, DUE, {}, "CAUTION"],
  [`# Prices\n\n${PRICES}\n\n## Paying\n\n${DUE}`, DUE, {}, "ALLOW"],
  [PRICES, "The Duo plan costs $15 a month.", {}, "ALLOW"],
  [PRICES, "The Duo plan costs $12 a month.", {}, "HOLD"],
  [[PRICES, "A child seat is hired for $6."], "The child seat costs $6 a month.", {}, "CAUTION"],
  [CLEARANCE, LABEL, {}, "CAUTION"],
  [CLEARANCE, LABEL, { item: "clearance" }, "CAUTION"],
  [CLEARANCE, "Clearance items cannot be returned.", {}, "ALLOW"],
  [CLEARANCE, "Clearance items can be returned.", {}, "HOLD"],
  [`:::tip\n${DUE}\n:::`, DUE, {}, "ALLOW"],
  ["# Pay\n\n## Payment methods\n\nWe do not accept cheques.", "We don't accept cheques.", {}, "ALLOW"],
  ["# Pay\n\n## Payment methods\n\nWe do not accept cheques.", "We accept cheques.", {}, "HOLD"],
  ["We do not accept cheques.", "We don't send cheques.", {}, "CAUTION"],
  [`# Pay\n\n## Cargo plans\n\n${DUE}`, DUE, {}, "CAUTION"],
  [`# Pay\n\n## Trial\n\n${DUE}`, DUE, {}, "CAUTION"],
])("beside notes and headings, %j makes %j with %j %s", (doc, reply, facts, verdict) => {
  expect(verdictOf(doc, reply, facts)).toBe(verdict);
});

it.each(["Three weeks in Portugal sounds lovely.", "The frame of the door here is very old and red."])(
  "takes no stray figure or word for a statement that a doc should back: %j",
  (reply) => {
    const { check } = checkerOf({ "a.md": "A bent frame is mended. Frames are steel." });
    expect(check(reply)).toMatchObject({ reason: "EXTRACTION_GAP", claims: [] });
  },
);

it.each([
  ["We deliver to Chile and Peru.", "We deliver to Chile, Peru, Brazil."],
  ["We deliver to Chile and Peru.", "We deliver to Chile and Peru, and Brazil."],
  ["Helmets and pumps are free.", "Lockers, helmets and pumps are free."],
  ["Pumps are free.", "Hi Kim! Lockers, pumps are free."],
])("an item of a list is not taken for someone's name: %s, %s", (doc, reply) => {
  const { check } = checkerOf({ "a.md": doc });
  expect([check(`Thanks, Kim! ${doc}`).verdict, check(reply).verdict]).toEqual(["ALLOW", "CAUTION"]);
});
