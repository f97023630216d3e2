import type { Answer, Bound, CalendarDate, Quantity } from "./answer.js";
import { top } from "./compare-quantities.js";
import type { Condition } from "./reading.js";
import { type Amount, type Order, order } from "./units.js";

type State = Condition["state"];

const DAY_MS = 86_400_000;

const WITHIN: Partial<Record<Bound, Order[]>> = {
  atMost: ["less", "equal"],
  under: ["less"],
  atLeast: ["more", "equal"],
  over: ["more"],
};

/** Where both sides are numbers or dates, the rules compare them rather than trust a reader's sum. */
export function settleCondition(condition: Condition, at: Date): Condition {
  const { limit, actual } = condition;
  const state = limit?.kind === "quantity" && actual ? measure(actual, limit, at) : undefined;
  return state ? { ...condition, state } : condition;
}

function measure(actual: Answer, limit: Quantity, at: Date): State | undefined {
  const exact = actual.kind === "quantity" && actual.bound === "exact" ? actual : undefined;
  const amount = actual.kind === "date" ? timeFrom(actual, at, limit.unit) : exact;
  if (!amount) return undefined;
  if (limit.bound !== "range") return check(amount, limit, limit.bound);
  const ends = [check(amount, limit, "atLeast"), check(amount, top(limit), "atMost")];
  return ends.includes("notMet") ? "notMet" : ends[0] === "met" ? ends[1] : ends[0];
}

function check(amount: Amount, limit: Amount, bound: Bound): State | undefined {
  const [standing, allowed] = [order(amount, limit), WITHIN[bound]];
  if (!allowed || standing === "unrelated") return undefined;
  if (standing === "unclear") return "unknown";
  return allowed.includes(standing) ? "met" : "notMet";
}

/** Since a past date or until a coming one, counted in the calendar that the limit uses. */
function timeFrom(date: CalendarDate, at: Date, unit: string): Amount {
  const today = Math.floor(at.getTime() / DAY_MS);
  const day = dayOf(date, at, today);
  const [first, last] = [Math.min(day, today), Math.max(day, today)];
  if (unit === "businessDay") return { dimension: "duration", unit, amount: weekdays(first, last) };
  if (unit === "month" || unit === "year") {
    return { dimension: "duration", unit: "month", amount: months(first, last) };
  }
  return { dimension: "duration", unit: "day", amount: last - first };
}

/** With no year given, the nearest such day. */
function dayOf({ year, month, day }: CalendarDate, at: Date, today: number): number {
  const years = year === undefined ? [-1, 0, 1].map((step) => at.getUTCFullYear() + step) : [year];
  const days = years.map((one) => Date.UTC(one, month - 1, day) / DAY_MS);
  return days.reduce((best, one) => (Math.abs(one - today) < Math.abs(best - today) ? one : best));
}

function weekdays(first: number, last: number): number {
  const weeks = Math.floor((last - first) / 7);
  let count = weeks * 5;
  for (let day = first + weeks * 7 + 1; day <= last; day++) {
    if (new Date(day * DAY_MS).getUTCDay() % 6 !== 0) count++;
  }
  return count;
}

function months(first: number, last: number): number {
  const [from, to] = [new Date(first * DAY_MS), new Date(last * DAY_MS)];
  const whole = (to.getUTCFullYear() - from.getUTCFullYear()) * 12 + to.getUTCMonth() - from.getUTCMonth();
  return whole + (to.getUTCDate() - from.getUTCDate()) / 31;
}
