import type { Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { type Label, listedLabel } from "./labels.js";
import { bareValue, isOf, isSameSort, type Scanned, valuesIn } from "./values.js";

/** A clause or a cell, which may state a rule. The span is in its sentence. */
export interface Segment extends Span {
  values: FoundValue[];
  /** Words elsewhere that are as much its own, such as a cell's header. */
  name: string;
  /** Words elsewhere that qualify it. */
  terms: string;
  labels: Label[];
}

interface Cell extends Span {
  header: string;
  body: string;
  values: FoundValue[];
}

const DIVIDER = " | ";

export function isRow(text: string): boolean {
  return text.includes(DIVIDER);
}

/** A row reads `header: cell | header: cell`. Its first cells, and sometimes its headers, name variants. */
export function segmentsOfRow(text: string, scanned: Scanned, speech: Speech): Segment[] {
  const [first, ...rest] = cellsOf(text, scanned.values, speech);
  if (!first) return [];
  const valued = rest.filter(({ values }) => values.length > 0);
  const naming = [first, ...rest.slice(0, Math.max(0, rest.indexOf(valued[0] as Cell)))];
  // Whether a case falls in a band, such as "under 2 kg", is for a person to say.
  if (first.values.some(({ answer }) => !isOf(answer, "count") || answer.bound !== "exact")) return [];
  const labels = naming.flatMap(({ body, header }) => listedLabel(body, header, speech) ?? []);
  const remarks = rest.filter((cell) => !naming.includes(cell) && speech.has("restriction", cell.body));
  return valued.flatMap((cell) => {
    const hasTwin = valued.some((other) => other !== cell && areAlike(other, cell));
    // "Price (EUR)" or "Days" names its unit, which is no part of its subject.
    const named = cell.header.replace(/\([^()]*\)/g, "");
    const header = /\p{L}/u.test(cell.body) ? named : speech.without("period", named);
    const column = hasTwin ? listedLabel(header, "", speech) : undefined;
    const [{ span } = { span: cell }] = cell.values;
    const clauses = cell.values.length > 1 ? splitClauses(cell.body, [], speech) : [];
    return {
      start: cell.start,
      end: cell.end,
      // Several things said in one cell are for a person to read.
      values: clauses.length > 1 ? [] : cell.values,
      name: column || speech.has("verb", cell.body) ? "" : header,
      terms: remarks.flatMap((other) => (other.start > span.start ? other.body : [])).join(". "),
      labels: column ? [...labels, column] : labels,
    };
  });
}

function cellsOf(text: string, values: FoundValue[], speech: Speech): Cell[] {
  let next = 0;
  return text.split(DIVIDER).map((cell) => {
    const colon = cell.indexOf(": ");
    const [header, body] = colon < 0 ? ["", cell] : [cell.slice(0, colon), cell.slice(colon + 2)];
    const span = { start: next + cell.length - body.length, end: next + cell.length };
    next = span.end + DIVIDER.length;
    const bare = bareValue(header, body, speech);
    return {
      ...span,
      header,
      body,
      values: bare ? [{ answer: bare, span, core: span }] : valuesIn(span, values),
    };
  });
}

function areAlike({ values: [a] }: Cell, { values: [b] }: Cell): boolean {
  return !!a && !!b && isSameSort(a.answer, b.answer);
}
