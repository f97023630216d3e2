import { readWrittenDate } from "../../docs/written-date.js";
import { InputError } from "../../engine/input-error.js";
import type { Facts } from "../../engine/reading.js";

export interface BatchLine {
  draft: string;
  customer?: string;
  facts?: Facts;
  at?: Date;
}

/** `read` throws InputError for a bad line, which spoils no other. */
export interface BatchEntry {
  id: unknown;
  read(): BatchLine;
}

export interface BatchRow {
  cells: string[];
  /** Missing for a note or a customer's message. */
  reply?: BatchEntry;
}

export interface Batch {
  header: string[];
  rows: BatchRow[];
  /** How its columns were read. */
  note?: string;
}

export interface JsonLine {
  /** From 1. */
  number: number;
  /** Undefined when the line is not a JSON object. */
  fields: Record<string, unknown> | undefined;
}

export function badLine(message: string): InputError {
  return new InputError("BAD_LINE", message);
}

export function jsonLines(text: string): JsonLine[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [{ number: index + 1, fields: parseObject(line) }] : []));
}

/** The items of a file that is one JSON array, as if each stood on a line. */
export function listedLines(text: string): JsonLine[] | undefined {
  const items = text.trimStart().startsWith("[") ? parseObject(`{"items": ${text}}`)?.items : undefined;
  if (!Array.isArray(items)) return undefined;
  return items.map((item, index) => ({ number: index + 1, fields: isObject(item) ? item : undefined }));
}

/** Each field that any line has is a column. */
export function batchOfLines(lines: JsonLine[]): Batch {
  const header = [...new Set(lines.flatMap(({ fields }) => Object.keys(fields ?? {})))];
  const cellOf = (value: unknown): string =>
    value == null ? "" : typeof value === "string" ? value : JSON.stringify(value);
  const rows = lines.map((line) => ({
    cells: header.map((name) => cellOf(line.fields?.[name])),
    reply: { id: line.fields?.id ?? null, read: () => replyOn(line) },
  }));
  return { header, rows };
}

export function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json.trim());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The reply on a line. Null counts as not given. */
export function replyOn({ number, fields }: JsonLine): BatchLine {
  const refuse = (problem: string): InputError => badLine(`Line ${number}: ${problem}`);
  if (!fields) throw refuse('it is not a JSON object. Write each line like {"id": "1", "draft": "…"}.');
  const { draft, customer, facts, at } = fields;
  if (typeof draft !== "string") throw refuse('"draft" is missing. Give the reply there, as a string.');
  if (customer != null && typeof customer !== "string") throw refuse('"customer" must be a string.');
  const line: BatchLine = { draft, customer: customer ?? undefined };
  if (facts != null) {
    line.facts = factsIn(facts);
    if (!line.facts)
      throw refuse('"facts" must be names with plain values, like {"plan": "Pro", "seats": 3}.');
  }
  if (at != null && at !== "") {
    const date = readWrittenDate(String(at));
    if ("problem" in date) throw refuse(`"at" (${String(at).slice(0, 40)}) ${date.problem}`);
    line.at = new Date(date.iso);
  }
  return line;
}

/** Numbers, booleans and lists of them become text. Undefined for any other shape. */
export function factsIn(value: unknown): Facts | undefined {
  if (!isObject(value)) return undefined;
  const given = Object.entries(value).filter(([, fact]) => fact !== null);
  if (given.some(([, fact]) => [fact].flat().some((item) => typeof item === "object"))) return undefined;
  return Object.fromEntries(given.map(([name, fact]) => [name, [fact].flat().join(", ")]));
}
