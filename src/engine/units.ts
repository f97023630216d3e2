import type { Quantity } from "./answer.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

type Scale = Record<string, number>;

const bytes = (step: number): Scale => ({ B: 1, KB: step, MB: step ** 2, GB: step ** 3, TB: step ** 4 });

const SECONDS: Scale = { second: 1, minute: 60, hour: HOUR, day: DAY, week: 7 * DAY, year: 365 * DAY };

/** Units in one scale convert exactly. Bytes have two, because docs use both. */
const SCALES: Scale[] = [
  SECONDS,
  { month: 1, year: 12 },
  bytes(1000),
  bytes(1024),
  { g: 1, kg: 1000, oz: 28.349523125, lb: 453.59237 },
  { mm: 1, cm: 10, m: 1000, km: 1e6, in: 25.4, ft: 304.8, mi: 1609344 },
  { ml: 1, l: 1000 },
];

export const DURATION_UNITS = [...Object.keys(SECONDS), "month", "businessHour", "businessDay"];
export const SIZE_UNITS = SCALES.slice(3).flatMap((scale) => Object.keys(scale));

export type Amount = Pick<Quantity, "dimension" | "unit" | "amount">;

/** Where one amount stands against another. Unclear means that it depends on the calendar. */
export type Order = "less" | "equal" | "more" | "unclear" | "unrelated";

export function order(a: Amount, b: Amount): Order {
  if (a.dimension !== b.dimension) return a.amount === 0 && b.amount === 0 ? "equal" : "unrelated";
  if (a.unit === b.unit || a.dimension === "count") return orderNumbers(a.amount, b.amount);
  if (a.dimension === "money") {
    const comparable = !a.unit || !b.unit || a.amount === 0 || b.amount === 0;
    return comparable ? orderNumbers(a.amount, b.amount) : "unrelated";
  }
  if (isSameDay(a) && isSameDay(b)) return "equal";
  const exact = isSameDay(a) || isSameDay(b) ? [] : SCALES.flatMap((scale) => orderOn(scale, a, b));
  if (exact[0]) return exact.includes("equal") ? "equal" : exact[0];
  if (a.dimension !== "duration") return "unrelated";
  const [shortestA, longestA] = secondsSpanned(a);
  const [shortestB, longestB] = secondsSpanned(b);
  if (longestA < shortestB) return "less";
  return shortestA > longestB ? "more" : "unclear";
}

function orderNumbers(a: number, b: number): Order {
  if (Math.abs(a - b) <= 1e-9 * Math.max(Math.abs(a), Math.abs(b))) return "equal";
  return a < b ? "less" : "more";
}

function orderOn(scale: Scale, a: Amount, b: Amount): Order[] {
  const [unitA, unitB] = [scale[a.unit], scale[b.unit]];
  return unitA && unitB ? [orderNumbers(a.amount * unitA, b.amount * unitB)] : [];
}

function isSameDay({ unit, amount }: Amount): boolean {
  return amount === 0 && (unit === "day" || unit === "businessDay");
}

/** The least and most clock time that a duration can take. */
function secondsSpanned(duration: Amount): [number, number] {
  const { unit, amount } = duration;
  if (isSameDay(duration)) return [0, DAY - 1];
  if (unit === "month") return [(amount * 30 - 2) * DAY, (amount * 30.5 + 0.5) * DAY];
  if (unit === "businessDay") {
    return [(amount + 2 * Math.floor((amount - 1) / 5)) * DAY, withWeekends(amount)];
  }
  if (unit === "businessHour") return [amount * HOUR, amount < 8 ? DAY : withWeekends(amount / 8)];
  const seconds = amount * (SECONDS[unit] ?? Number.NaN);
  return [seconds, seconds];
}

function withWeekends(businessDays: number): number {
  return (businessDays + 2 * Math.ceil(businessDays / 5)) * DAY;
}

export const DAY_MS = 86_400_000;
