import { expect, it } from "vitest";
import { findWords } from "../../src/readers/model/locate.js";

it.each([
  ["Return it within 30 days.", "WITHIN 30  days", "within 30 days"],
  ["Return it **within** *30* days.", "within 30 days", "within** *30* days"],
  ["Then run `tool --fast` again.", "run `tool --fast`", "run `tool --fast`"],
  ["It’s 5–7 days in İzmir.", "it's 5-7 days in İzmir", "It’s 5–7 days in İzmir"],
  ["It takes 15 days, or 5 days by air.", "5 days by", "5 days by"],
  ["It takes 15 days, or 2.5 days by air.", "5 days", undefined],
  ["The fee is $10.50 (plus tax).", "$10", undefined],
  ["The fee is $10. (Plus tax.)", "$10. (plus", "$10. (Plus"],
  ["Anything at all.", " ", undefined],
])("in %j, %j is found as %j", (text, words, expected) => {
  const span = findWords(text, words);
  expect(span && text.slice(span.start, span.end)).toBe(expected);
});
