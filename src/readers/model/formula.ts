import type { Quantity } from "../../engine/answer.js";
import { findValues } from "../../language/values.js";
import { numbersIn } from "./locate.js";

/** What one unit holds of another. A sum may use the factor only when it has both. */
const CONVERSIONS: [string, string, number][] = [
  ["year", "month", 12],
  ["year", "week", 52],
  ["year", "day", 365],
  ["month", "day", 30],
  ["week", "day", 7],
  ["day", "hour", 24],
  ["hour", "minute", 60],
  ["minute", "second", 60],
  ["TB", "GB", 1000],
  ["TB", "GB", 1024],
  ["GB", "MB", 1000],
  ["GB", "MB", 1024],
  ["kg", "g", 1000],
];

/** A sum must use a number of its doc lines, if they have any, and may use none that the docs or the case do not give. */
export function isGrounded(formula: string, result: Quantity, docs: string[], given: string[]): boolean {
  const operands = (formula.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);
  const texts = [...docs, ...given];
  const quantities = texts
    .flatMap((text) => findValues(text))
    .flatMap(({ answer }) => (answer.kind === "quantity" ? answer : []));
  const round = (number: number): number => Number(number.toPrecision(12));
  const shares = quantities
    .filter(({ dimension }) => dimension === "percent")
    .flatMap(({ amount }) => [amount / 100, 1 - amount / 100, 1 + amount / 100, 100 - amount].map(round));
  const units = [result, ...quantities].flatMap(({ unit, per }) => [unit, ...(per?.split("/") ?? [])]);
  const names = (unit: string): boolean =>
    units.includes(unit) || texts.some((text) => new RegExp(`\\b${unit}`, "i").test(text));
  const factors = CONVERSIONS.filter(([large, small]) => names(large) && names(small)).map(
    ([, , factor]) => factor,
  );
  const inDocs = [...docs.flatMap(numbersIn), ...shares];
  const inCase = given.flatMap(numbersIn);
  // Taking one away is how "each further item" is counted.
  const ones = shares.length > 0 ? [1, 100] : /- ?1 ?\)/.test(formula) ? [1] : [];
  const known = [...inDocs, ...inCase, ...factors, ...ones];
  const isPadded = operands.length > 1 && new Set(operands).size === 1 && !inCase.includes(operands[0] ?? 0);
  // The docs may give only the method, as in "you pay the difference".
  const isMethod = inDocs.length === 0 && new Set(operands).size > 1;
  return (
    !isPadded &&
    (isMethod || operands.some((n) => inDocs.includes(n))) &&
    operands.every((n) => known.includes(n))
  );
}

/** Works out + - * / and brackets, since a model's own arithmetic is not trusted. NaN if malformed. */
export function workOut(formula: string): number {
  const tokens = formula.match(/\d+(?:\.\d+)?|\S/g) ?? [];
  if (tokens.length > 100) return Number.NaN;

  const factor = (): number => {
    const token = tokens.shift();
    if (token !== "(") return Number(token);
    const value = sum();
    return tokens.shift() === ")" ? value : Number.NaN;
  };
  const product = (): number => {
    let value = factor();
    while (tokens[0] === "*" || tokens[0] === "/")
      value = tokens.shift() === "*" ? value * factor() : value / factor();
    return value;
  };
  const sum = (): number => {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-")
      value = tokens.shift() === "+" ? value + product() : value - product();
    return value;
  };

  const value = sum();
  return tokens.length === 0 && Number.isFinite(value) ? Number(value.toPrecision(12)) : Number.NaN;
}
