import type { Measure } from "./grammar.js";
import { type ReadNumber, readAmount } from "./numbers.js";
import type { Scan } from "./scan.js";
import { CURRENCIES, CURRENCY_CODES, TIMES } from "./units.js";

/** A number, with its unit if it has one. */
export interface Measured extends ReadNumber {
  measure?: Measure;
}

const MULTIPLES: [string, number][] = [
  ["k|thousand", 1e3],
  ["m|millions?(?: d')?", 1e6],
];

export function readMeasured(scan: Scan, at: number): Measured | undefined {
  const currency = scan.nextOf(CURRENCIES, at) ?? gluedCurrency(scan, at);
  const amount = readAmount(scan, currency ? scan.skipSpace(currency.end) : at);
  if (!amount || (currency && amount.form !== "digits")) return undefined;
  const multiple = amount.form === "digits" ? scan.nextOf(MULTIPLES, amount.end) : undefined;
  // Without a currency, "5m" may be minutes or metres.
  if (multiple && (currency || multiple.entry[1] === 1e3 || scan.follows("millions?|m ?€", amount.end))) {
    Object.assign(amount, { value: amount.value * multiple.entry[1], end: multiple.end });
  }
  if (!currency) return withUnit(scan, amount);
  const code = scan.nextOf(CURRENCY_CODES, amount.end);
  if (/[a-z]/.test(scan.folded[amount.end] ?? "") && !code) return undefined;
  return { ...amount, end: code?.end ?? amount.end, measure: (code ?? currency).entry[1] };
}

/** "EUR20" has no word edge after its code. */
function gluedCurrency(scan: Scan, at: number): { entry: [string, Measure]; end: number } | undefined {
  const code = scan.match(/[a-z]{3}(?=\d)/y, at)?.[0];
  const entry = CURRENCY_CODES.find(([pattern]) => pattern === code);
  return entry && { entry, end: at + 3 };
}

function withUnit(scan: Scan, amount: ReadNumber): Measured {
  const { grammar } = scan;
  const half = scan.next(grammar.andAHalf, amount.end);
  const value = amount.value + (half === undefined ? 0 : 0.5);
  const hyphen = scan.match(/\+?-?/y, half ?? amount.end)?.[0].length ?? 0;
  const afterNumber = (half ?? amount.end) + hyphen;
  const unitAt = scan.next(grammar.fillers, afterNumber) ?? afterNumber;
  const unit =
    scan.nextOf(grammar.units, unitAt) ??
    (amount.form === "loose" || scan.follows("[$€£¥]\\d{3}|[$£]\\d", unitAt)
      ? undefined
      : scan.nextOf(CURRENCIES, unitAt));
  if (!unit) return amount;
  const measure = unit.entry[1];
  const isLetter = /^ ?[a-z]$/.test(scan.folded.slice(unitAt, unit.end));
  if (isLetter && (amount.form !== "digits" || scan.folded[unit.end] === "'")) return amount;
  // "5G" is a network, and "a time" is not a count.
  if (scan.text.slice(unitAt, unit.end) === "G" || (measure === TIMES && amount.form === "loose"))
    return amount;
  const measured = { ...amount, value: value * (measure.times ?? 1), end: unit.end, measure };
  return withRemainder(scan, measured, measure);
}

/** "An hour and a half", "1h30", "1 hour 30 minutes", "4€95". */
function withRemainder(scan: Scan, whole: Measured, measure: Measure): Measured {
  const half = scan.next(scan.grammar.andAHalf, whole.end);
  if (half !== undefined) return { ...whole, value: whole.value + 0.5, end: half };
  if (measure.unit === "EUR") {
    const cents = scan.match(/\d\d(?!\d)/y, whole.end)?.[0];
    return cents ? { ...whole, value: whole.value + Number(cents) / 100, end: whole.end + 2 } : whole;
  }
  if (measure.unit !== "hour") return whole;
  const minutes = scan.match(
    /(?:,? (?:and |et )?)?([0-5]?\d) ?(?:minutes?|mins?|mn)(?![a-z])|(?<=h) ?([0-5]\d)(?![\da-z])/y,
    whole.end,
  );
  if (!minutes) return whole;
  const end = whole.end + minutes[0].length;
  const extra = Number(minutes[1] ?? minutes[2]);
  if (extra === 0) return { ...whole, end };
  return { ...whole, value: whole.value * 60 + extra, end, measure: { ...measure, unit: "minute" } };
}
