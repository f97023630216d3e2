import { expect, test } from "vitest";
import { parseDoc } from "../../src/docs/parse.js";
import { rewordingsIn } from "../../src/workflows/fixes/changed-answers.js";

const hours = (hold) =>
  `| Membership | Hold time (hours) |\n| --- | --- |\n| Gold | ${hold} |\n| Basic | 12 |`;
const seats = (city, cargo) => `## City\n\nA seat costs €${city}.\n\n## Cargo\n\nA seat costs €${cargo}.`;

test.each([
  ["a value", "A lock costs €4 for 2 days.", "A lock costs €5 for 2 days.", ["€4"]],
  [
    "a value in a reworded sentence",
    "Deposits are returned in 6 days.",
    "We return your deposit in 9 days.",
    ["6 days"],
  ],
  ["a bare cell", hours(72), hours(48), ["72 hours"]],
  ["a value that another section shares", seats(4, 4), seats(4, 6), ["€4"]],
  ["a yes", "Vouchers are transferable.", "Vouchers are not transferable.", ["yes"]],
  ["French", "La caution est rendue sous 6 jours.", "La caution est rendue sous 9 jours.", ["sous 6 jours"]],
  ["the same answer in other units", "A bike is held for 48 hours.", "A bike is held for 2 days.", []],
  ["a renamed heading", seats(4, 6), seats(4, 6).replace("Cargo", "Freight"), []],
  ["a new rule in an old one's place", "A lock costs €4.", "Lost keys are replaced for €9.", []],
])("the answers that a new version drops: %s", (_, before, after, dropped) => {
  const rewordings = rewordingsIn(parseDoc("a.md", before), parseDoc("a.md", after));
  expect(rewordings.flatMap((one) => one.dropped.map(({ text }) => text))).toEqual(dropped);
});
