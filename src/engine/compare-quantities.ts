import type { Bound, Comparison, Quantity } from "./answer.js";
import { type Amount, order } from "./units.js";

const SIDE: Partial<Record<Bound, "upper" | "lower">> = {
  atMost: "upper",
  under: "upper",
  atLeast: "lower",
  over: "lower",
};

const TIMES_A_YEAR = new Map([
  ["day", 365],
  ["week", 52],
  ["month", 12],
  ["year", 1],
]);

export function compareQuantities(a: Quantity, b: Quantity): Comparison {
  const [perA, perB] = [a.per?.split("/") ?? [], b.per?.split("/") ?? []];
  const onlyA = perA.filter((unit) => !perB.includes(unit));
  const onlyB = perB.filter((unit) => !perA.includes(unit));
  if (onlyA.length > 0 && onlyB.length > 0) return compareRates(a, onlyA, b, onlyB);
  const match = compareAmounts(a, b);
  // "$9 a month" may or may not mean "$9 a month for each user".
  const partlyGiven = perA.length > 0 && perB.length > 0 && perA.length !== perB.length;
  return match === "same" && (partlyGiven || countsOtherThings(a, b)) ? "maybe" : match;
}

/** Two words may name one thing ("seats", "users"), or not ("Mbps", "Gbps"). */
function countsOtherThings(a: Quantity, b: Quantity): boolean {
  const [thingA, thingB] = [a, b].map(({ unit }) => unit.replace(/s$/, ""));
  return a.dimension === "count" && a.amount > 0 && !!thingA && !!thingB && thingA !== thingB;
}

/** $10 a month costs as much as $120 a year, but is not billed the same way. */
function compareRates(a: Quantity, perA: string[], b: Quantity, perB: string[]): Comparison {
  const [timesA, timesB] = [TIMES_A_YEAR.get(perA.join()), TIMES_A_YEAR.get(perB.join())];
  if (!timesA || !timesB) {
    if (a.amount === 0 && b.amount === 0) return "same";
    // "$9 a month" and "$9 a user" may each be half of one price.
    return (timesA || timesB) && compareAmounts(a, b) !== "differs" ? "maybe" : "differs";
  }
  const yearly = order({ ...a, amount: a.amount * timesA }, { ...b, amount: b.amount * timesB });
  return yearly === "equal" ? "maybe" : "differs";
}

function compareAmounts(a: Quantity, b: Quantity): Comparison {
  if (a.bound === "range" && b.bound === "range") return compareRanges(a, b);
  if (a.bound === "range") {
    const match = compareWithRange(b, a);
    // "5 to 7 days" promises an end that "at least 5 days" does not.
    return match === "same" && SIDE[b.bound] === "lower" ? "maybe" : match;
  }
  if (b.bound === "range") return compareWithRange(a, b);
  if (SIDE[a.bound] && SIDE[b.bound] && SIDE[a.bound] !== SIDE[b.bound]) return "differs";
  return compareLimits(a, b);
}

function compareLimits(a: Amount, b: Amount): Comparison {
  const standing = order(a, b);
  if (standing === "equal") return "same";
  return standing === "unclear" ? "maybe" : "differs";
}

function compareRanges(a: Quantity, b: Quantity): Comparison {
  const ends = [compareLimits(a, b), compareLimits(top(a), top(b))];
  if (ends.every((match) => match === "same")) return "same";
  return isInside(a, b) && isInside(top(a), b) ? "maybe" : "differs";
}

function compareWithRange(value: Quantity, range: Quantity): Comparison {
  // "Within 7 days" promises just what "5 to 7 days" does.
  if (SIDE[value.bound] === "upper" && order(value, top(range)) === "equal") return "same";
  if (SIDE[value.bound] === "lower" && order(value, range) === "equal") return "same";
  return isInside(value, range) ? "maybe" : "differs";
}

function isInside(value: Amount, range: Quantity): boolean {
  const [low, high] = [order(value, range), order(value, top(range))];
  return low !== "unrelated" && low !== "less" && high !== "more";
}

export function top(range: Quantity): Amount {
  return { ...range, amount: range.upTo ?? range.amount };
}
