import type { ClockTime } from "../engine/answer.js";
import type { FoundValue } from "./grammar.js";
import type { Unread } from "./quantities.js";
import type { Scan } from "./scan.js";

interface Time {
  hour: number;
  minute: number;
  end: number;
  /** "hours" is written like a duration ("18h"), and "bare" is a number alone. */
  form: "am" | "pm" | "plain" | "hours" | "bare";
}

const TIME = /(\d{1,2})(?:[:.]([0-5]\d))?(?::[0-5]\d)?(?: ?([ap])(?:\.m\.?|m)(?![a-z]))?(?!\d|[.,:]\d)/y;
const HOURS = /(\d{1,2}) ?(?:heures?|h)(?: ?([0-5]\d))?(?![a-z\d]|\/\d)/y;
const ZONE = /^,? \(?(UTC|GMT|BST|IST|JST|[CEW]ES?T|AE[SD]T|[ECMP][SD]?T)(?![\p{L}\d]|[+-]\d)/u;

/** A time of day, or a span of them, with its zone. */
export function readClockTime(scan: Scan, at: number): FoundValue | Unread | undefined {
  const first = readTime(scan, at);
  if (!first) return undefined;
  const { to, and, between, from } = scan.grammar.range;
  const joined = scan.next(
    `[-–—~]|${to}|until|till${scan.precedes(between, at) ? `|${and}` : ""}`,
    first.end,
  );
  const second = joined === undefined ? undefined : readTime(scan, scan.skipSpace(joined));
  const last = second && second.form !== "bare" ? second : first;
  if (last.form === "bare") return undefined;
  if (last.form === "hours") {
    const sense = senseOfHours(scan, at, first, last);
    if (sense !== "time") return sense === "duration" ? undefined : { end: last.end };
  }
  const until = last === first ? undefined : minuteOf(last);
  const zone = readZone(scan, last.end);
  const core = { start: at, end: last.end };
  const opener = until === undefined ? undefined : scan.previous(`${between}|${from}`, at);
  const span = { start: opener ?? at, end: zone?.end ?? last.end };
  const answer: ClockTime = {
    kind: "time",
    minute: until === undefined ? minuteOf(first) : startOfSpan(first, last),
    ...(until === undefined ? {} : { untilMinute: until }),
    ...(zone ? { zone: zone.name } : {}),
    text: scan.words(span.start, span.end),
  };
  return { answer, span, core };
}

function readTime(scan: Scan, at: number): Time | undefined {
  const named = scan.nextOf(scan.grammar.namedTimes, at);
  if (named) return { hour: named.entry[1] / 60, minute: 0, end: named.end, form: "plain" };
  const hours = scan.grammar.hours ? scan.match(HOURS, at) : null;
  const found = hours ?? scan.match(TIME, at);
  if (!found) return undefined;
  const hour = Number(found[1]);
  const time = { hour, minute: Number(found[2] ?? 0), end: at + found[0].length };
  if (hour > (found[3] ? 12 : 23)) return undefined;
  if (hours) return { ...time, form: "hours" };
  if (found[3]) return { ...time, form: found[3] === "a" ? "am" : "pm" };
  return { ...time, form: found[0].includes(":") ? "plain" : "bare" };
}

function senseOfHours(scan: Scan, at: number, first: Time, last: Time): "time" | "duration" | undefined {
  const cues = scan.grammar.hours;
  if (!cues || scan.precedes(cues.durationBefore, at) || scan.follows(cues.durationAfter, last.end)) {
    return "duration";
  }
  const spelled = /heures?$/.test(scan.folded.slice(at, last.end));
  if (last !== first) {
    if (last.hour < 10) return spelled ? "duration" : undefined;
    return first.form === "bare" && spelled ? undefined : "time";
  }
  if (scan.precedes(cues.timeBefore, at) || readZone(scan, last.end))
    return first.hour >= 5 ? "time" : undefined;
  return spelled ? "duration" : undefined;
}

function minuteOf({ hour, minute, form }: Time): number {
  if (form !== "am" && form !== "pm") return hour * 60 + minute;
  return ((hour % 12) + (form === "pm" ? 12 : 0)) * 60 + minute;
}

/** "1-5pm" starts at 1pm, and "9-5pm" at 9am. */
function startOfSpan(first: Time, last: Time): number {
  if (last.form !== "pm" || first.form === "am" || first.hour > 12) return minuteOf(first);
  const afternoon = minuteOf({ ...first, form: "pm" });
  return afternoon < minuteOf(last) ? afternoon : minuteOf(first);
}

function readZone(scan: Scan, at: number): { name: string; end: number } | undefined {
  const short = ZONE.exec(scan.text.slice(at, at + 12));
  const named = scan.nextOf(scan.grammar.zones, scan.next("[,(]", at) ?? at);
  const zone = short?.[1]
    ? { name: short[1], end: at + short[0].length }
    : named && { name: named.entry[1], end: named.end };
  const bracketed = zone && scan.follows("\\(", at) && scan.text[zone.end] === ")";
  return bracketed ? { ...zone, end: zone.end + 1 } : zone;
}
