import type { Facts } from "../engine/reading.js";

export interface TicketField {
  id?: string;
  name: string;
  value: unknown;
  /** Too noisy or private to be a fact unless the settings name it. */
  onRequest?: boolean;
}

/** Each fact's name, and the name or id of the field that gives it. */
export type FactFields = [fact: string, field: string][];

const MOST_FACTS = 20;
const LONGEST_VALUE = 200;

/** The fields that `wanted` names, or, when it names none, every short one that is filled in. */
export function ticketFacts(fields: TicketField[], wanted: FactFields): Facts {
  const named = wanted.map(([fact, field]): [string, unknown] => {
    const found = fields.find(({ id, name }) => id === field || name.toLowerCase() === field.toLowerCase());
    return [fact, found?.value];
  });
  // An unticked box may only mean that nobody looked at it.
  const filled = fields
    .filter(({ onRequest, value }) => !onRequest && value !== false)
    .map(({ name, value }): [string, unknown] => [name.toLowerCase(), value]);
  return Object.fromEntries(
    (wanted.length > 0 ? named : filled)
      .map(([fact, value]): [string, string] => [fact, worded(value)])
      .filter(([, value]) => value !== "" && value.length <= LONGEST_VALUE)
      .slice(0, MOST_FACTS),
  );
}

function worded(value: unknown): string {
  if (Array.isArray(value)) return value.map(worded).filter(Boolean).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
}
