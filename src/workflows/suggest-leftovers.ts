import { sortOf } from "../engine/answer.js";
import type { Claim } from "../engine/reading.js";
import { overlaps } from "../engine/words.js";
import { findValues } from "../language/values.js";
import { locateValue } from "../readers/model/locate.js";
import type { Case } from "./check-case.js";
import type { SavedReading } from "./check-types.js";

/** The sorts of value that people work out from each sort. */
const YIELDS: Record<string, string[]> = { percent: ["money"], money: ["money"], duration: ["date"] };

/**
 * Whether the reply repeats a wrong value, or goes on to a sum or date that may follow from it.
 * Neither is a claim, so a swap would leave it standing under a Good to send.
 */
export function leavesTraces({ reading }: SavedReading, wrong: Claim, { customer, facts }: Case): boolean {
  if (!wrong.answer) return false;
  const given = [
    customer,
    ...Object.values(facts),
    ...reading.claims.flatMap(({ statements }) => statements.map(({ citation }) => citation.quote)),
  ];
  const derived = YIELDS[sortOf(wrong.answer)] ?? [];
  const said = wrong.answer;

  return reading.parts.some((part, index) =>
    findValues(part.text).some(({ answer, core }) => {
      const place = { start: part.start + core.start, end: part.start + core.end };
      if (part.kind === "followUp" || reading.claims.some(({ span }) => overlaps(span, place))) return false;
      const follows =
        place.start >= wrong.span.end && index <= wrong.part + 1 && derived.includes(sortOf(answer));
      const repeats = sortOf(answer) === sortOf(said) && locateValue(said, null, answer.text) !== undefined;
      return repeats || (follows && !given.some((text) => locateValue(answer, null, text)));
    }),
  );
}
