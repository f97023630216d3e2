import type { FoundValue } from "./grammar.js";
import type { Unread } from "./quantities.js";
import type { Scan } from "./scan.js";

interface Day {
  year?: number;
  month: number;
  day: number;
  end: number;
}

const ISO = /(\d{4})-(\d\d)-(\d\d)(?!\d|-\d)/y;
const NUMERIC = /(\d{1,2})([/.-])(\d{1,2})\2(\d{4})(?!\d)/y;
const YEAR = /\.?,? ((?:19|20|21)\d\d)(?!\d|-\d)/y;
const DAY = /\.? ?(\d{1,2})(?!\d|[.,:]\d)/y;

export function readDate(scan: Scan, at: number): FoundValue | Unread | undefined {
  const date = inDigits(scan, at) ?? inWords(scan, at);
  if (!date) return undefined;
  const { end, ...day } = date;
  // A year that is not given may be a leap year.
  const real = new Date(Date.UTC(day.year ?? 2000, day.month - 1, day.day));
  if (real.getUTCMonth() !== day.month - 1 || real.getUTCDate() !== day.day) return { end };
  const span = { start: at, end };
  return { answer: { kind: "date", ...day, text: scan.words(at, end) }, span, core: span };
}

function inDigits(scan: Scan, at: number): Day | undefined {
  const iso = scan.match(ISO, at);
  if (iso) return { year: Number(iso[1]), month: Number(iso[2]), day: Number(iso[3]), end: at + 10 };
  const numeric = scan.match(NUMERIC, at);
  if (!numeric) return undefined;
  const [first, second] = [Number(numeric[1]), Number(numeric[3])];
  const rest = { year: Number(numeric[4]), end: at + numeric[0].length };
  if (scan.grammar.dayFirst || first > 12 || first === second) return { ...rest, month: second, day: first };
  // 03/04/2026 is another day on each side of the Atlantic.
  return { ...rest, month: second > 12 ? first : Number.NaN, day: second };
}

function inWords(scan: Scan, at: number): Day | undefined {
  const leadingDay = /\d/.test(scan.folded[at] ?? "") ? readDay(scan, at) : undefined;
  const month = readMonth(scan, leadingDay ? (scan.next("of", leadingDay.end) ?? leadingDay.end) : at);
  const day = leadingDay ?? (month && !scan.grammar.dayFirst ? readDay(scan, month.end) : undefined);
  if (!month || !day) return undefined;
  const end = Math.max(day.end, month.end);
  if (!leadingDay && scan.nextOf(scan.grammar.units, end)) return undefined;
  const year = scan.match(YEAR, end);
  const date = { month: month.month, day: day.day, end };
  return year ? { year: Number(year[1]), ...date, end: end + year[0].length } : date;
}

function readDay(scan: Scan, at: number): { day: number; end: number } | undefined {
  const found = scan.match(DAY, at);
  if (!found) return undefined;
  const end = at + found[0].length;
  const ordinal = scan.folded[end] === " " ? undefined : scan.next(scan.grammar.ordinal, end);
  return { day: Number(found[1]), end: ordinal ?? end };
}

function readMonth(scan: Scan, at: number): { month: number; end: number } | undefined {
  const found = scan.nextOf(scan.grammar.months, at);
  // Without its capital, "may" is a verb.
  if (!found || scan.text.slice(at, found.end).trim() === "may") return undefined;
  return { month: found.entry[1], end: found.end };
}
