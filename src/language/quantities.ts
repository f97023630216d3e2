import type { Bound, Quantity } from "../engine/answer.js";
import type { Span } from "../engine/reading.js";
import { countedNoun, isBareValue, isLabelled } from "./counts.js";
import type { FoundValue, Limit, Measure } from "./grammar.js";
import { type Measured, readMeasured } from "./measured.js";
import type { Scan } from "./scan.js";

/** Words that were recognised, but that no value can be safely read from. */
export interface Unread {
  end: number;
}

interface Amounts {
  amount: number;
  upTo?: number;
  measure: Measure;
  core: Span;
}

const DASH = "[-–—~]";
const SIGNS: Record<Limit, string> = { atMost: "≤|<=", under: "<", atLeast: "≥|>=", over: "(?<=[^-=]) >" };
const MOST_RATES = 3;

export function readQuantity(scan: Scan, at: number): FoundValue | Unread | undefined {
  const idiom = scan.nextOf(scan.grammar.idioms, at);
  if (idiom) {
    const [, measure, amount] = idiom.entry;
    if (scan.precedes(scan.grammar.notIdiom, at)) return { end: idiom.end };
    const core = { start: at, end: idiom.end };
    return found(scan, { amount, measure, core }, amount === 0 ? "exact" : undefined);
  }
  const low = readMeasured(scan, at);
  if (!low) return undefined;
  const high = readRangeEnd(scan, at, low);
  const last = high ?? low;
  const unread = low.form === "loose" && !last.measure ? undefined : { end: last.end };
  if (Number.isNaN(low.value + last.value) || scan.precedes(scan.grammar.vagueBefore, at)) return unread;
  if (high && low.measure && high.measure && low.measure.unit !== high.measure.unit) return unread;
  if (scan.match(/[a-z\d]|[/:]\d/y, last.end)) return unread;
  // In "5-10 cents", the low end takes the unit of the high one.
  const amount = low.value * (low.measure ? 1 : (last.measure?.times ?? 1));
  if (high && amount >= high.value) return unread;
  const amounts = { amount, upTo: high?.value, core: { start: at, end: last.end } };
  const measure = last.measure ?? low.measure;
  if (measure) return found(scan, { ...amounts, measure });
  if (low.form === "loose" || isLabelled(scan, at, low)) return unread;
  const bounded = boundBefore(scan, at) !== undefined;
  if (low.form === "words" && low.value === 1 && !bounded && !high) return unread;
  const noun = countedNoun(scan, last);
  if (!noun && !isBareValue(scan, amounts.core, bounded)) return unread;
  const core = { start: at, end: noun?.end ?? last.end };
  return found(scan, { ...amounts, core, measure: { dimension: "count", unit: noun?.unit ?? "" } });
}

function readRangeEnd(scan: Scan, at: number, low: Measured): Measured | undefined {
  const { to, or, and, between, from, change } = scan.grammar.range;
  const opened = scan.previous(from, at);
  if (opened !== undefined && scan.precedes(change, opened)) return undefined;
  const joiner = scan.precedes(between, at) ? `${and}|${to}|${DASH}` : `${to}|${DASH}`;
  const joined = scan.next(joiner, low.end);
  const highAt = joined ?? scan.next(or, low.end);
  const high = highAt === undefined ? undefined : readMeasured(scan, scan.skipSpace(highAt));
  if (!high || (high.form === "loose" && !high.measure) || (low.form === "loose" && !low.measure)) return;
  if (joined === undefined) return high.value === low.value + 1 ? high : undefined;
  if (!low.measure) return high;
  if (high.measure) return high.measure.dimension === low.measure.dimension ? high : undefined;
  // "$5-10" is a range; "$5 - 10 users" and "$5 to 10 friends" are not.
  return scan.folded.slice(low.end, highAt).trim().length === (highAt ?? 0) - low.end ? high : undefined;
}

function found(scan: Scan, { amount, upTo, measure, core }: Amounts, fixed?: Bound): FoundValue {
  const { between, from } = scan.grammar.range;
  const before = fixed ? undefined : boundBefore(scan, core.start);
  const rate = fixed ? undefined : readRate(scan, core.end);
  const after = fixed || before ? undefined : boundAfter(scan, core, rate?.end ?? core.end);
  const opener = upTo === undefined ? undefined : scan.previous(`${between}|${from}`, core.start);
  const span = { start: before?.start ?? opener ?? core.start, end: after?.end ?? rate?.end ?? core.end };
  const answer: Quantity = {
    kind: "quantity",
    dimension: measure.dimension,
    unit: measure.unit,
    bound: upTo === undefined ? ((before ?? after)?.bound ?? "exact") : "range",
    amount: rounded(amount),
    ...(upTo === undefined ? {} : { upTo: rounded(upTo) }),
    ...(rate ? { per: rate.per } : {}),
    text: scan.words(span.start, span.end),
  };
  return { answer, span, core };
}

/** Sheds the error of binary fractions, as in 7 × 0.01. */
function rounded(amount: number): number {
  return Number(amount.toPrecision(15));
}

/** The longest wins, so that "no more than" is not read as "more than". */
function boundBefore(scan: Scan, at: number): { bound: Limit; start: number } | undefined {
  let best: { bound: Limit; start: number } | undefined;
  for (const [bound, words] of Object.entries(scan.grammar.boundsBefore) as [Limit, string][]) {
    const start = scan.previous(`${words}|${SIGNS[bound]}`, at);
    if (start !== undefined && start < (best?.start ?? at)) best = { bound, start: scan.skipSpace(start) };
  }
  return best && scan.precedes(scan.grammar.notBound, best.start) ? undefined : best;
}

function boundAfter(scan: Scan, core: Span, at: number): { bound: Limit; end: number } | undefined {
  if (/\d\+/.test(scan.folded.slice(core.start, core.end))) return { bound: "atLeast", end: at };
  if (scan.folded[at] === "+" && !scan.follows("[$€£]?\\d", at + 1)) return { bound: "atLeast", end: at + 1 };
  for (const [bound, words] of Object.entries(scan.grammar.boundsAfter) as [Limit, string][]) {
    const end = scan.next(words, at);
    if (end !== undefined) return { bound, end };
  }
  return undefined;
}

function readRate(scan: Scan, at: number): { per: string; end: number } | undefined {
  const units: string[] = [];
  let end = at;
  while (units.length < MOST_RATES) {
    const step = readPer(scan, end);
    if (!step) break;
    units.push(step.unit.toLowerCase());
    end = step.end;
  }
  return units.length > 0 ? { per: units.sort().join("/"), end } : undefined;
}

function readPer(scan: Scan, at: number): { unit: string; end: number } | undefined {
  const { per, perUnit, perAdverbs, units } = scan.grammar;
  const adverb = scan.nextOf(perAdverbs, at);
  if (adverb) return { unit: adverb.entry[1], end: adverb.end };
  const anything = scan.next(`/|${per}`, at);
  const led = anything ?? scan.next(perUnit, at);
  if (led === undefined) return undefined;
  const unit = scan.nextOf(units, led);
  if (unit && unit.entry[1].dimension !== "count") return { unit: unit.entry[1].unit, end: unit.end };
  const word = anything === undefined ? undefined : scan.match(/ {0,2}([a-z]{2,24})(?![a-z'])/y, led);
  if (!word?.[1] || scan.stopWords.has(word[1])) return undefined;
  return { unit: scan.grammar.singular(word[1]), end: led + word[0].length };
}
