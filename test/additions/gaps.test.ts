import { expect, test } from "vitest";
import { Library } from "../../src/docs/library.js";
import { parseDoc } from "../../src/docs/parse.js";
import { makeReader } from "../../src/readers/make-reader.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { gapsIn } from "../../src/workflows/check/gaps.js";

const library = new Library([parseDoc("shop.md", "# Shop\n\nThe shop is beside the station.")]);

test.each([
  ["Casey, parking costs $4.", {}, "Parking costs $4."],
  ["Hi Casey thanks for asking! Parking costs $4 for Casey.", {}, "Parking costs $4 for […]."],
  ["Lockers, helmets and pumps are free.", {}, "Lockers, helmets and pumps are free."],
  ["We deliver to Chile, Peru, Brazil.", {}, "We deliver to Chile, Peru, Brazil."],
  [
    "Parking is free, but it is only open to members.",
    {},
    "Parking is free, but it is only open to members.",
  ],
  ["If you are a member, parking is free.", {}, "If you are a member, parking is free."],
  ["Parking costs $4.", { customer: "Is parking $4?" }, "Parking costs $4."],
  ["A $250 order ships free.", { facts: { total: "$250" } }, "A […] order ships free."],
  ["Parking is free for Acme.", { facts: { company: "Acme" } }, "Parking is free for […]."],
  [
    "Robin gets a free helmet.",
    { customer: "I need a helmet.\n\nThanks,\nRobin" },
    "[…] gets a free helmet.",
  ],
  ["Bonjour Camille, le parking coûte 4 € par jour.", {}, "Le parking coûte 4 € par jour."],
])(
  "the gap in “%s” keeps its conditions and none of the customer's details",
  async (draft, known, statement) => {
    const { record } = await checkReply(
      { draft, ...known, at: new Date(), audience: "all" },
      { library, reader: makeReader() },
    );
    expect(gapsIn(record).map((gap) => gap.statement)).toEqual([statement]);
  },
);
