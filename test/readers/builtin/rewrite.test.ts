import { expect, it } from "vitest";
import { rewriteBuiltIn } from "../../../src/readers/builtin/rewrite.js";

it.each([
  [
    "Sorry, the deposit isn't refundable.",
    "the deposit isn't refundable",
    "yes",
    "Sorry, the deposit is refundable.",
  ],
  ["Helmets are included.", "Helmets are included", "no", "Helmets are not included."],
  ["L'acompte est remboursable.", "L'acompte est remboursable", "no", "L'acompte n'est pas remboursable."],
  ["Les bons ne sont pas cumulables.", "Les bons ne sont pas cumulables", "yes", "Les bons sont cumulables."],
  ["We lend helmets.", "We lend helmets", "no", undefined],
  ["The fee is small.", "small", "$5", undefined],
])("mends %j", (sentence, words, answer, expected) => {
  const faults = [{ words, answer, problem: "", quote: "" }];
  expect(rewriteBuiltIn({ reply: sentence, mends: [{ sentence, faults }] })?.[0]).toBe(expected);
});
