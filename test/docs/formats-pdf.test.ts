import { describe, expect, it } from "vitest";
import { convert } from "../../src/docs/formats/convert.js";
import { pdf, placed } from "./files.js";

const read = (...pages) => convert({ format: "pdf", bytes: pdf(pages) });
const textOf = async (...drawn) => (await read(drawn)).text.trim();
const line = (left, right, y) => `${left} ${792 - y} m ${right} ${792 - y} l S`;
const grid = (rows, lefts = [72, 320], top = 100) =>
  rows.flatMap((row, y) => row.map((cell, x) => placed(lefts[x], top + y * 14, cell)));

describe("raised text", () => {
  // In Helvetica, "It is $18" ends at 110.5.
  it.each([
    ["2", "It is $18²"],
    ["50", "It is $18.50"],
  ])("%s", async (mark, text) => {
    expect(await textOf(placed(72, 100, "It is $18"), placed(110.6, 96, mark, 7))).toBe(text);
  });
});

describe("a line", () => {
  // "$19" stands from 123.4 to 141.7.
  const fee = placed(72, 100, "The fee is $19 $14 a lamp.");

  it.each([
    ["through a word strikes it", line(123, 142, 97), "The fee is $14 a lamp."],
    ["may be a thin box, moved", "q 1 0 0 1 100 600 cm 23 95 19 0.7 re f Q", "The fee is $14 a lamp."],
    ["under a word does not", line(123, 142, 101.5), "The fee is $19 $14 a lamp."],
    ["across the page does not", line(20, 590, 97), "The fee is $19 $14 a lamp."],
  ])("%s", async (_, drawn, text) => expect(await textOf(fee, drawn)).toBe(text));

  it("through a cell leaves a hole", async () => {
    const rows = grid(
      [
        ["Extra", "Tin", "Gold"],
        ["Bulbs", "$5", "$3"],
      ],
      [72, 200, 320],
    );
    expect(await textOf(...rows, line(200, 212, 111))).toContain("| Bulbs | {{no value}} | $3 |");
  });

  it("between close cells keeps them apart", async () => {
    const rows = grid(
      [
        ["Bulbs", "Tin"],
        ["Cords", "Red"],
      ],
      [72, 106.5],
    ).slice(0, 2);
    const below = grid([["Oak", "Red"]], [72, 106.5], 114);
    expect(await textOf(...rows, ...below, "103 670 m 103 705 l S")).toContain("| Bulbs | Tin |");
  });
});

it("a symbol font's ticks are read", async () => {
  const mark = (x, code) => placed(x, 114, code).replace("/F", "/W");
  const rows = grid([["Extra", "Tin", "Gold"], ["Bulbs"]], [72, 200, 320]);
  expect(await textOf(...rows, mark(200, "\\373"), mark(320, "\\374"))).toContain("| Bulbs | No | Yes |");
});

describe("two columns", () => {
  const left = [
    "A lamp that arrives broken is sent",
    "again at no cost to any address in",
    "France within 3 days of your call.",
  ];
  const right = [
    "A shade that was cut to size can be",
    "sent back only if it is torn, and",
    "within 9 days of its delivery.",
  ];
  const rows = left.map((words, at) => [words, right[at]]);
  const prose = `${left.join(" ")}\n\n${right.join(" ")}`;

  it("of prose are read in turn, however they are drawn", async () => {
    const drawn = grid(rows);
    expect(await textOf(...drawn)).toBe(prose);
    expect(await textOf(...[0, 2, 4, 1, 3, 5].map((at) => drawn[at]))).toBe(prose);
  });

  it("leave a table under them whole", async () => {
    const table = grid(
      [
        ["Extra", "Fee"],
        ["Bulbs", "$5"],
      ],
      undefined,
      180,
    );
    expect(await textOf(...grid(rows), ...table)).toBe(
      `${prose}\n\n| Extra | Fee |\n| --- | --- |\n| Bulbs | $5 |`,
    );
  });

  it("whose cells start level are a table", async () => {
    const cells = (top) =>
      [left, right].flatMap((lines, x) =>
        grid(
          lines.map((one) => [one]),
          [72 + x * 248],
          top,
        ),
      );
    const text = await textOf(...grid([["Tin", "Gold"]]), ...cells(120), ...cells(170));
    expect(text).toContain(`| Tin | Gold |\n| --- | --- |\n| ${left.join(" ")} | ${right.join(" ")} |`);
  });
});

describe("a watermark", () => {
  const fee = (amount) => placed(72, 100, `It is $${amount}.`);
  const slanted = (words) => `BT /F 60 Tf 0.7 0.7 -0.7 0.7 150 250 Tm (${words}) Tj ET`;

  it.each([
    [slanted("D R A F T"), true],
    [placed(150, 400, "OBSOLETE", 70), true],
    [slanted("CONFIDENTIAL"), undefined],
  ])("is no text, and may retire the doc", async (stamp, outdated) => {
    expect(await read([fee(4), stamp])).toMatchObject({ text: "It is $4.\n", outdated });
  });

  it("on one later page takes out only that page", async () => {
    expect(await read([fee(4)], [fee(9), slanted("DRAFT")])).toMatchObject({
      text: "It is $4.\n",
      outdated: undefined,
      leftOut: [expect.stringContaining("page 2")],
    });
  });

  it("is not a large title", async () => {
    expect((await read([placed(72, 60, "Draft beer", 44), fee(4)])).outdated).toBeUndefined();
  });
});
