import { expect, test } from "vitest";
import { changeRuns } from "../../blocks/changes.js";

test.each([
  ["$5", "$12"],
  ["$4.99", "$7.99"],
  ["4,95€", "6,95€"],
  ["10%", "15%"],
])("%s is struck out whole for %s", (before, after) => {
  expect(changeRuns(`The fee is ${before} today.`, `The fee is ${after} today.`)).toEqual([
    { text: "The fee is " },
    { text: before, style: { strike: true } },
    { text: " " },
    { text: after, style: { bold: true } },
    { text: " today." },
  ]);
});
