import { describe, expect, it } from "vitest";
import { convert } from "../../src/docs/formats/convert.js";
import { parseDoc } from "../../src/docs/parse.js";
import { splitDoc } from "../../src/docs/passages.js";
import { xlsx } from "./files.js";

const csv = (text) => convert({ format: "csv", bytes: Buffer.from(text) });
const workbook = (...sheets) => convert({ format: "xlsx", bytes: xlsx(...sheets) });
const fees = (fee, name = "Bulbs") => ({
  rows: [
    ["Extra", "Fee"],
    ["Cords", "$2"],
    [name, fee],
  ],
});

describe("an inactive row", () => {
  it.each([
    ["Active", "WAHR", "FALSCH"],
    ["Actif", "oui", "Non"],
    ["Active?", "Y", "n"],
    ["is_active", "1", "0"],
    ["Activo", "Sí", "FALSO"],
    ["Active", "PRAWDA", "FAŁSZ"],
    ["Active", "✓", "x"],
    ["Active", "x", ""],
    ["Active", "", "No (since May)"],
    ["Archived", "", "yes"],
    ["Status", "Live", "Retired"],
  ])("is left out: %s, %s or %s", async (name, on, off) => {
    const { text, leftOut } = await csv(`Extra;Fee;${name}\nCords;$2;${on}\nBulbs;$9;${off}`);
    expect(text).toContain("$2");
    expect(text).not.toContain("$9");
    expect(leftOut).toEqual(["1 inactive row"]);
  });

  it("is told from a hidden column, which is not read", async () => {
    const rows = [
      ["Extra", "Fee", "Active"],
      ["Cords", "$2", "yes"],
      ["Bulbs", "$9", "no"],
    ];
    expect((await workbook({ rows, hiddenColumn: 3 })).text).toBe(
      "| Extra | Fee |\n| --- | --- |\n| Cords | $2 |\n",
    );
  });

  it("still names the row under it", async () => {
    const { text } = await csv("Tier,Fee,Active\nTin,$2,yes\nGold,$9,no\n,$4,yes");
    expect(text).toContain("| Gold | $4 |");
  });

  it.each(["Plan,Active\nTin,0\nGold,25", "Status,Kept for\nArchived,25 days\nDraft,0 days"])(
    "is not one of %j",
    async (text) => expect((await csv(text)).leftOut).toEqual([]),
  );

  it("decides nothing when that is unclear", async () => {
    expect(await csv("Extra,Fee,Active\nCords,$2,yes\nBulbs,$9,ask Sam")).toMatchObject({
      text: expect.stringContaining("ask Sam {{no value}} |"),
      leftOut: [expect.stringContaining("row 3")],
    });
  });
});

describe("a cell with no value", () => {
  it.each([
    ["a formula never calculated", { xml: "><f>B2*2</f>" }],
    ["an error", { xml: 't="e"><f>B2/0</f><v>#DIV/0!</v>' }],
    ["a struck value", { struck: "$9" }],
  ])("is a hole, and is named: %s", async (_, cell) => {
    expect(await workbook(fees(cell))).toMatchObject({
      text: expect.stringContaining("| Bulbs | {{no value}} |"),
      leftOut: [expect.stringContaining("cell B3")],
    });
  });

  it.each(["#N/A", "#WERT!", "#####", "=B2*2", "=SUM(B1:B2)"])("in a CSV: %s", async (cell) => {
    expect((await csv(`Extra,Fee\nCords,$2\nBulbs,${cell}`)).leftOut).toEqual([
      "cell B3, which has no value",
    ]);
  });

  it("is not a formula that gives empty text", async () => {
    const { text, leftOut } = await workbook(fees({ xml: 't="str"><f>""</f><v></v>' }));
    expect(text).not.toContain("{{no value}}");
    expect(leftOut).toEqual([expect.stringContaining("which is empty")]);
  });

  it("keeps a row of sentences as one statement", async () => {
    const { text } = await csv("Tier,Rule\nTin,You have 9 days to pay.\n#REF!,You have 30 days to pay.");
    expect(text).toContain("| {{no value}} | You have 30 days to pay. |");
  });
});

it("a struck row is left out", async () => {
  const { text, leftOut } = await workbook(fees({ struck: "$9" }, { struck: "Bulbs" }));
  expect(text).not.toMatch(/Bulbs|no value/);
  expect(leftOut).toEqual([expect.stringContaining("1 struck row")]);
});

it("a cell's struck and raised parts are read as shown", async () => {
  const part = (text, look = "") => `<r><rPr>${look}</rPr><t>${text}</t></r>`;
  const parts = part("$9", "<strike/>") + part("$4") + part("1", '<vertAlign val="superscript"/>');
  expect((await workbook(fees({ xml: `t="inlineStr"><is>${parts}</is>` }))).text).toContain(
    "| Bulbs | $4¹ |",
  );
});

describe("a header", () => {
  const joined = "| Extra | Tin Fee | Tin Days | Gold Fee | Gold Days |";

  it("of two rows is joined, in a CSV", async () => {
    expect((await csv("Extra,Tin,,Gold,\n,Fee,Days,Fee,Days\nCords,$2,5,$1,3")).text).toContain(joined);
  });

  it("under merged cells still tells an inactive row", async () => {
    const rows = [
      ["Extra", "Tin"],
      ["", "Fee", "Active"],
      ["Cords", "$2", "yes"],
      ["Bulbs", "$9", "no"],
    ];
    const { text } = await workbook({ rows, merged: "B1:C1" });
    expect(text).toBe("| Extra | Tin Fee | Active |\n| --- | --- | --- |\n| Cords | $2 | yes |\n");
  });

  it("gives its row of units to each number", async () => {
    expect((await csv("Extra,Fee,Wait\n,$,(days)\nCords,2.50,5")).text).toContain(
      "--- |\n| Cords | $2.50 | 5 days |",
    );
  });

  it("keeps every title above it", async () => {
    expect((await csv("Gold members\nBy Sam\nExtra,Fee\nCords,$2")).text).toContain(
      "### Gold members, By Sam\n",
    );
  });
});

it("a sheet is not read under the title of the one before", async () => {
  const { text } = await workbook({ rows: [["Gold members"], ...fees("$1").rows] }, fees("$9"));
  expect(text).toMatch(/\$1 \|\n\n## Sheet1\n/);
});

it.each([
  ["Fee", "1.25E+03", "1250"],
  ["Fee", "＄４．５０", "$4.50"],
  ["Code", '"=""007"""', "007"],
  ["Start date", "46085", "2026-03-04"],
  ["Postcode", "46085", "46085"],
])("under %s, %s is read as %s", async (name, cell, value) => {
  expect((await csv(`Extra,Tier,${name}\nCords,Tin,${cell}`)).text).toContain(`| Tin | ${value} |`);
});

it.each(["policy", "macro"])("only the row with a hole decides nothing, in a %s", async (kind) => {
  const { text } = await csv("Extra,Fee\nCords,$2\nBulbs,#N/A");
  const rows = splitDoc(parseDoc("a.csv", text, { kind })).flatMap(({ sentences }) => sentences);
  expect(rows.map(({ hole }) => Boolean(hole))).toEqual([false, true]);
});

it("names an empty cell among figures, but not an empty remark or a row that heads others", async () => {
  const { leftOut } = await csv("Extra,Fee,Remark\nLamps,,\nCords,$2,\nBulbs,,new\nPlugs,$3,\nFuses,$1,\n");
  expect(leftOut).toEqual(["cell B4, which is empty"]);
});
