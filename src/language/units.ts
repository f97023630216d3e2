import type { Measure, Pattern } from "./grammar.js";

export const duration = (unit: string, times?: number): Measure => ({ dimension: "duration", unit, times });
export const money = (unit: string, times?: number): Measure => ({ dimension: "money", unit, times });
export const size = (unit: string, times?: number): Measure => ({ dimension: "size", unit, times });
export const PERCENT: Measure = { dimension: "percent", unit: "%" };
export const TIMES: Measure = { dimension: "count", unit: "time" };

const CODES = "usd eur gbp cad aud nzd chf jpy cny inr sek nok dkk pln czk brl mxn sgd hkd zar aed xof";

export const CURRENCY_CODES = CODES.split(" ").map((code): [Pattern, Measure] => [
  code,
  money(code.toUpperCase()),
]);

/** What may stand before or after an amount of money, in any language. */
export const CURRENCIES: [Pattern, Measure][] = [
  ["ca?\\$|\\$ ?ca", money("CAD")],
  ["au?\\$", money("AUD")],
  ["nz\\$", money("NZD")],
  ["hk\\$", money("HKD")],
  ["sg?\\$", money("SGD")],
  ["r\\$", money("BRL")],
  ["us\\$|\\$", money("USD")],
  ["€", money("EUR")],
  ["£", money("GBP")],
  ["¥", money("JPY")],
  ["₹", money("INR")],
  ...CURRENCY_CODES,
];

export const COMMON_UNITS: [Pattern, Measure][] = [
  ["%", PERCENT],
  ["kb|kilobytes?", size("KB")],
  ["mb|megabytes?", size("MB")],
  ["gb|gigabytes?|gigs?|gigas?", size("GB")],
  ["tb|terabytes?", size("TB")],
  ["kgs?|kilos?|kilogram(?:me)?s?", size("kg")],
  ["gram(?:me)?s?", size("g")],
  ["mm|millimet(?:re|er)s?", size("mm")],
  ["cm|centimet(?:re|er)s?", size("cm")],
  ["km|kilomet(?:re|er)s?", size("km")],
  ["met(?:re|er)s?", size("m")],
  ["ml|millilit(?:re|er)s?", size("ml")],
  ["lit(?:re|er)s?", size("l")],
];
