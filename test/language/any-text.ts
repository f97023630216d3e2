import fc from "fast-check";

const TOKENS =
  `1 30 4,95 1.000 000 $ € % k h a one cent vingt et demi to à - – ~ / ( ) per par days jours within sous
  dès free 9am 14:05 May mars 2027 @ .com https:// + . , : | ! ? \n if only otherwise not for thanks I'll you
  return refund Plus plan İ ß 🙂 é`.split(/ +/);

/** Noise, and runs of the words that values and rules are made of. */
export const anyText = fc.oneof(
  fc.string({ unit: "binary", maxLength: 120 }),
  fc
    .array(fc.tuple(fc.constantFrom(...TOKENS), fc.constantFrom(" ", " ", "")), {
      maxLength: 40,
      size: "max",
    })
    .map((pairs) => pairs.flat().join("")),
);

/** A pattern that backtracks would take minutes over these, and time the test out. */
export function longRuns(length) {
  const units = [
    "1",
    "1 ",
    "1,",
    "a",
    "a.",
    "a-",
    "a@",
    " ",
    ".",
    "(",
    "$1-",
    "one ",
    "and ",
    "A ",
    "not ",
    ", ",
    "5 h ",
  ];
  return units.map((unit) => `${unit.repeat(length / unit.length)}!`);
}
