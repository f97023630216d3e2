import { fold } from "../engine/words.js";

const MONTHS = [
  /^jan/,
  /^fe[bv]/,
  /^mar/,
  /^a[pv]r/,
  /^ma[yi]$/,
  /^(?:jun|juin)/,
  /^(?:jul|juil)/,
  /^(?:aug|aou)/,
  /^sep/,
  /^oct/,
  /^nov/,
  /^dec/,
];
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)[a-z]*$/;
const TIME =
  /(?:T|[\s,]+(?:at |à )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s?([ap]m)?\s?(?:Z|UTC|GMT)?(?:([+-]\d\d):?(\d\d)?)?$/i;

/** ISO 8601, or why not. `problem` completes a sentence that starts with the value. */
export type WrittenDate =
  { iso: string } | { problem: string; readings?: { dayFirst: string; monthFirst: string } };

const NO_DATE = { problem: "is not a date. Write it as YYYY-MM-DD." };

/** A date as people and spreadsheets write it. A time with no zone is UTC. 03/04/2026 is never guessed. */
export function readWrittenDate(written: string): WrittenDate {
  if (written.length > 80) return NO_DATE;
  const text = written.trim().replace(/\s+/g, " ");
  const time = TIME.exec(text);
  const days = [...new Set(possibleDays(text.slice(0, time?.index)).filter((day) => day !== undefined))];
  const [dayFirst, monthFirst] = days.map((day) => (time ? withTime(day, time) : day));
  if (!dayFirst) return NO_DATE;
  if (!monthFirst) return { iso: dayFirst };
  return {
    problem: `could be ${days.join(" or ")}. Write the one you mean as YYYY-MM-DD.`,
    readings: { dayFirst, monthFirst },
  };
}

function possibleDays(text: string): (string | undefined)[] {
  const words = fold(text)
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1 $2 $3")
    .replace(/(\d)(?:st|nd|rd|th|er)\b/g, "$1")
    .split(" ")
    .filter((word) => !WEEKDAY.test(word) && !["of", "le", "the"].includes(word));
  const [a = "", b = "", c = ""] = words;
  if (words.length !== 3) return [];
  if (/^\d{4}$/.test(a)) return [isoDay(a, b, c)];
  return [isoDay(c, b, a), isoDay(c, a, b)];
}

function isoDay(year: string, month: string, day: string): string | undefined {
  if (!/^(?:\d\d){1,2}$/.test(year) || !/^\d\d?$/.test(day)) return undefined;
  const index = /^\d+$/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.test(month));
  const date = new Date(Date.UTC(Number(year.padStart(4, "20")), index, Number(day)));
  return date.getUTCMonth() === index ? date.toISOString().slice(0, 10) : undefined;
}

function withTime(day: string, time: RegExpExecArray): string | undefined {
  const [, hour, minute, second = "00", half, zoneHours = "+00", zoneMinutes = "00"] = time;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  const date = new Date(
    `${day}T${String(hours).padStart(2, "0")}:${minute}:${second}${zoneHours}:${zoneMinutes}`,
  );
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}
