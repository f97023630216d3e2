import type { Answer, Bound, Dimension, Quantity } from "../../engine/answer.js";
import { DURATION_UNITS, SIZE_UNITS } from "../../engine/units.js";

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const QUANTITY = new RegExp(String.raw`^(<=|<|>=|>)? ?(${NUMBER})(?: ?\.\. ?(${NUMBER}))? ?([^/]*)(/.*)?$`);
const BOUNDS: Record<string, Bound> = { "<=": "atMost", "<": "under", ">=": "atLeast", ">": "over" };
const BOUND_WORDS: Partial<Record<Bound, string>> = {
  atMost: "up to ",
  under: "under ",
  atLeast: "at least ",
  over: "over ",
};

/** Reads an answer in the notation that the model is taught, such as "<= 3 business_day". */
export function readNotation(written: string): Answer | undefined {
  const text = written.replace(/\s+/g, " ").trim();
  if (/^(yes|no)$/i.test(text)) return { kind: "yesNo", text: text.toLowerCase(), yes: text.length === 3 };
  const [, label, rest = ""] = /^(only|some|time|date|contact):? (.+)$/i.exec(text) ?? [];
  switch (label?.toLowerCase()) {
    case "only":
      return readOptions(rest, true);
    case "some":
      return readOptions(rest, false);
    case "time":
      return readTime(rest);
    case "date":
      return readDate(rest);
    case "contact":
      return { kind: "contact", text: rest, address: rest };
    default:
      return readQuantity(text);
  }
}

export function describeQuantity({ bound, amount, upTo, unit, dimension, per }: Quantity): string {
  const plural = dimension === "duration" && (upTo ?? amount) !== 1 ? "s" : "";
  const name =
    dimension === "duration" ? unit.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`) : unit;
  const amounts = upTo === undefined ? amount : `${amount} to ${upTo}`;
  const rate = per ? ` per ${per.replaceAll("/", " per ")}` : "";
  return `${BOUND_WORDS[bound] ?? ""}${amounts}${name && name !== "%" ? " " : ""}${name}${plural}${rate}`;
}

function readOptions(list: string, whole: boolean): Answer | undefined {
  const options = list.split(";").flatMap((option) => option.trim() || []);
  return options.length > 0 ? { kind: "options", text: options.join(", "), options, whole } : undefined;
}

function readTime(text: string): Answer | undefined {
  const [, hour, minute, untilHour, untilMinute, zone] =
    /^(\d\d?):([0-5]\d)(?: ?\.\. ?(\d\d?):([0-5]\d))?(?: (\S.*))?$/.exec(text) ?? [];
  if (!hour) return undefined;
  return {
    kind: "time",
    text: text.replace("..", " to "),
    minute: Number(hour) * 60 + Number(minute),
    untilMinute: untilHour ? Number(untilHour) * 60 + Number(untilMinute) : undefined,
    zone: zone?.toUpperCase(),
  };
}

function readDate(text: string): Answer | undefined {
  const [, year, month, day] = /^(?:(\d{4})-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.exec(text) ?? [];
  if (!month) return undefined;
  return {
    kind: "date",
    text,
    year: year ? Number(year) : undefined,
    month: Number(month),
    day: Number(day),
  };
}

function readQuantity(text: string): Answer | undefined {
  const [, sign, low, high, unit = "", rates = ""] = QUANTITY.exec(text) ?? [];
  if (low === undefined) return undefined;
  const per = rates.split("/").flatMap((rate) => rate.trim().toLowerCase() || []);
  const quantity: Quantity = {
    kind: "quantity",
    text,
    ...readUnit(unit.trim()),
    bound: high ? "range" : (BOUNDS[sign ?? ""] ?? "exact"),
    amount: Number(low),
    upTo: high ? Number(high) : undefined,
    per: per.sort().join("/") || undefined,
  };
  return { ...quantity, text: describeQuantity(quantity) };
}

function readUnit(written: string): { dimension: Dimension; unit: string } {
  const plain = written.toLowerCase().replace(/[ _]/g, "");
  const among = (units: string[]): string | undefined =>
    units.find((unit) => [plain, plain.replace(/s$/, "")].includes(unit.toLowerCase()));
  const [duration, size] = [among(DURATION_UNITS), among(SIZE_UNITS)];
  if (duration) return { dimension: "duration", unit: duration };
  if (size) return { dimension: "size", unit: size };
  if (written === "%") return { dimension: "percent", unit: "%" };
  if (/^[A-Z]{3}$/.test(written)) return { dimension: "money", unit: written };
  return { dimension: "count", unit: plain === "count" ? "" : written.toLowerCase() };
}
