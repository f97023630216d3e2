import type { Passage } from "../../docs/doc.js";
import type { Span } from "../../engine/reading.js";
import { splitClauses } from "../../language/clauses.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { valueUnder } from "./customer-case.js";
import { bandLabel, listedLabel } from "./labels.js";
import { familyAt, headingOf, type Layout, type Segment } from "./segments.js";
import { moved, spansIn, valuesIn, wordsAround } from "./subject.js";

/** The span is its body's. */
interface Cell extends Span {
  header: string;
  body: string;
  values: FoundValue[];
}

const DIVIDER = " | ";
const MOST_NAMING_CELLS = 2;
/** A longer cell is a description, even when it holds a value. */
const LONGEST_VALUE_CELL = 40;

export function isRow(text: string): boolean {
  return text.includes(DIVIDER);
}

/** A row reads `header: cell | header: cell`. Its first cells, and sometimes its headers, name variants. */
export function layOutRow(text: string, written: FoundValue[], passage: Passage, speech: Speech): Layout {
  const cells = cellsOf(text, written, speech);
  const values = cells.flatMap((cell) => cell.values);
  const table = familyAt(passage);
  const firstValued = cells.findIndex((cell) => cell.values.length > 0);
  const naming = cells.slice(0, Math.min(Math.max(firstValued, 0), MOST_NAMING_CELLS));
  const described = cells.filter(
    (cell, column) => column > 0 && (cell.values.length === 0 || cell.body.length > LONGEST_VALUE_CELL),
  );
  const rowName = (firstValued === 0 ? described : naming).map((cell) => wordsAround(text, values, cell));
  const rowLabels = naming
    .filter(({ header }) => !speech.is("subjects", header))
    .flatMap(({ header, body }) => listedLabel(body, header, `${table}\n${header}`, speech) ?? []);
  const opening = cells[0]?.values[0]?.answer;
  const band = opening && bandLabel(opening, true);

  const places = cells.flatMap((cell, column): Segment[] => {
    // A band that names its row says nothing by itself.
    if (cell.values.length === 0 || (column === 0 && band && band.band?.bound !== "exact")) return [];
    const hasTwin =
      column > 0 && cells.slice(1).some((other) => other !== cell && sortOf(other) === sortOf(cell));
    const columnLabel = hasTwin
      ? listedLabel(cell.header, "", `${table}\ncolumns ${sortOf(cell)}`, speech)
      : undefined;
    const labels = [...rowLabels, columnLabel, column > 0 ? band : undefined].filter(
      (label) => label !== undefined,
    );
    return splitClauses(cell.body, spansIn(cell, values), speech).map((clause) => ({
      ...moved(clause, cell.start),
      name: [cell.header, ...rowName].join(". "),
      leansOn: headingOf(passage),
      labels,
    }));
  });
  const shared = cells.filter((cell, column) => column === 0 || cell.values.length === 0);
  return {
    values,
    places,
    shared: shared.map((cell) => `${cell.header} ${wordsAround(text, values, cell)}`).join(". "),
  };
}

function cellsOf(text: string, values: FoundValue[], speech: Speech): Cell[] {
  let next = 0;
  return text.split(DIVIDER).map((cell) => {
    const colon = cell.indexOf(": ");
    const [header, body] = colon < 0 ? ["", cell] : [cell.slice(0, colon), cell.slice(colon + 2)];
    const span = { start: next + cell.length - body.length, end: next + cell.length };
    next = span.end + DIVIDER.length;
    const bare = /^[\d.,\s–-]+$/.test(body) ? valueUnder(header, body, speech) : undefined;
    return {
      ...span,
      header,
      body,
      values: bare ? [{ answer: bare, span, core: span }] : valuesIn(span, values),
    };
  });
}

function sortOf({ values }: Cell): string | undefined {
  const answer = values[0]?.answer;
  return answer?.kind === "quantity" ? answer.dimension : answer?.kind;
}
