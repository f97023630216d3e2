import type { CalendarDate, ClockTime, Comparison } from "./answer.js";

// Summer and winter names share an offset, because people write either all year round.
const HOURS_FROM_UTC = new Map(
  Object.entries({
    "UTC GMT BST WET": 0,
    "CET CEST": 1,
    "EET EEST": 2,
    "ET EST EDT": -5,
    "CT CST CDT": -6,
    "MT MST MDT": -7,
    "PT PST PDT": -8,
  }).flatMap(([names, hours]) => names.split(" ").map((name): [string, number] => [name, hours])),
);

export function compareTimes(a: ClockTime, b: ClockTime): Comparison {
  const shift = minutesApart(a.zone, b.zone);
  if (shift === undefined) return "maybe";
  const [endsA, endsB] = [ends(a, shift), ends(b, 0)];
  if (endsA.length === endsB.length) return endsA.join() === endsB.join() ? "same" : "differs";
  const [[moment = 0], [opens = 0, closes = 0]] = endsA.length === 1 ? [endsA, endsB] : [endsB, endsA];
  // One end of a span does not vouch for the other.
  if (moment === opens || moment === closes) return endsA.length === 1 ? "same" : "maybe";
  return wrap(moment - opens) < wrap(closes - opens) ? "maybe" : "differs";
}

export function compareDates(a: CalendarDate, b: CalendarDate): Comparison {
  const sameYear = a.year === undefined || b.year === undefined || a.year === b.year;
  return sameYear && a.month === b.month && a.day === b.day ? "same" : "differs";
}

function minutesApart(from: string | undefined, to: string | undefined): number | undefined {
  if (!from || !to || from === to) return 0;
  const [hoursFrom, hoursTo] = [HOURS_FROM_UTC.get(from), HOURS_FROM_UTC.get(to)];
  return hoursFrom === undefined || hoursTo === undefined ? undefined : (hoursTo - hoursFrom) * 60;
}

function ends({ minute, untilMinute }: ClockTime, shift: number): number[] {
  return (untilMinute === undefined ? [minute] : [minute, untilMinute]).map((end) => wrap(end + shift));
}

function wrap(minutes: number): number {
  return ((minutes % 1440) + 1440) % 1440;
}
