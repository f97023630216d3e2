import type { Span } from "../../engine/reading.js";
import type { SourceLine } from "../markup/lines.js";
import { withTicks } from "../markup/ticks.js";
import { type LinkTargets, plainText } from "./inline.js";

export interface Row extends Span {
  /** With their markup. */
  cells: string[];
  /** In HTML, a row with a data cell. */
  isData?: boolean;
}

export interface ReadRow extends Span {
  text: string;
  /** It has one cell, which heads the rows below it. */
  heads: boolean;
}

export function isDivider(line: string): boolean {
  return line.includes("|") && line.includes("-") && !/[^\s|:+-]/.test(line);
}

export function pipeRow({ text, start, end }: SourceLine): Row {
  return { start, end, cells: text.replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/) };
}

const GUTTER = /\t\s*| {2}\s*/;

/** A row of plain text, its cells set apart by tabs or spaces. */
export function columnRow({ text, start, end }: SourceLine): Row {
  return { start, end, cells: text.split(GUTTER) };
}

export function hasColumns(line: SourceLine): boolean {
  return GUTTER.test(line.text);
}

/** Typists also put two spaces after a full stop, a colon or a list's marker. */
export function startsColumns(header: SourceLine, below: SourceLine): boolean {
  if (!hasColumns(header) || !hasColumns(below)) return false;
  const { cells } = columnRow(header);
  const named = cells.every(
    (cell) =>
      cell.length <= 40 &&
      /\p{L}{2}|\d.*\p{L}/u.test(cell) &&
      !/[.:!?)]$|^#/.test(cell.replace(/\(.*\)$/, "")),
  );
  return named && cells.length === columnRow(below).cells.length;
}

/** The rows of an HTML table that stands in Markdown. */
export function htmlRows(text: string, table: Span): Row[] {
  const source = text.slice(table.start, table.end);
  const starts = [...source.matchAll(/<tr[\s>]/gi)].map((found) => found.index);
  return starts.map((start, index) => {
    const [row = ""] = source.slice(start, starts[index + 1]).split(/<\/tr>|<\/table>/i);
    const cells = row.split(/<t[dh](?:\s[^<>]{0,500})?>/i).slice(1);
    return {
      start: table.start + start,
      end: table.start + start + row.trimEnd().length,
      cells,
      isData: /<td[\s>]/i.test(row),
    };
  });
}

/** The rows of a Markdoc table: a list of cells for each, with rules between. A rule at the top means no header. */
export function listRows(lines: Iterable<SourceLine>): Row[] {
  const rows: Row[] = [];
  let row: Row | undefined;
  let margin: number | undefined;
  for (const line of lines) {
    if (!line.text) continue;
    margin ??= line.indent;
    const marker = line.indent <= margin ? /^[-*+](?:\s+|$)/.exec(line.text)?.[0] : undefined;
    if (/^-{3,}$/.test(line.text)) {
      if (rows.length === 0) rows.push({ start: line.start, end: line.end, cells: [] });
      row = undefined;
    } else if (!marker && line.text.startsWith("|")) {
      // The tag may also wrap an ordinary table, to give it a style.
      if (!isDivider(line.text)) rows.push(pipeRow(line));
    } else {
      if (!row) {
        row = { start: line.start, end: line.end, cells: [] };
        rows.push(row);
      }
      row.cells.push(marker ? line.text.slice(marker.length) : `${row.cells.pop() ?? ""} ${line.text}`);
      row.end = line.end;
    }
  }
  return rows;
}

/** Each row as `header: cell | header: cell`, so that none is ever read without its header. */
export function* readRows(rest: IterableIterator<Row>, targets: LinkTargets): Generator<ReadRow> {
  const cellsOf = (row: Row | undefined): string[] =>
    withTicks(row?.cells ?? []).map((cell) => plainText(cell, targets));
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  const rows: Row[] = [rest.next(), rest.next(), rest.next()].flatMap(({ value }) => value ?? []);
  let header = cellsOf(rows[0]);
  let first = 1;
  const [second, third] = [rows[1], rows[2]];
  const allBold = (row?: Row): boolean => !!row?.cells.every((cell) => /^(?:\*\*.*\*\*)?$/.test(cell.trim()));
  if (
    third &&
    allBold(second) &&
    !allBold(third) &&
    filled(cellsOf(second)) > 1 &&
    filled(header) < header.length
  ) {
    // The real header is in the first row, under an empty or spanning one.
    let above = "";
    header = cellsOf(second).map((cell, column) => {
      above = header[column] || above;
      return `${above} ${cell}`.trim();
    });
    first = 2;
  } else if (
    !second ||
    startsWithData(rows[0], second) ||
    (header.length === 2 && isValue(header[1]) && !!header[0] && isValue(cellsOf(second)[1]))
  ) {
    // A list of names and values, whose first pair was made the header.
    header = [];
    first = 0;
  }
  let group = "";
  for (const row of chain(rows.slice(first), rest)) {
    const cells = cellsOf(row);
    if (filled(cells) === 0) continue;
    const heads = header.length > 2 && filled(cells) === 1 && !!cells[0];
    group = heads ? "" : cells[0] || group;
    if (!heads) cells[0] = group;
    const named = cells.map((cell, column) =>
      cell && header[column] && !heads
        ? `${header[column].replace(/ ?:$/, "").slice(0, 200)}: ${cell}`
        : cell,
    );
    const pair = filled(header) === 0 && cells.length === 2;
    yield { start: row.start, end: row.end, text: named.filter(Boolean).join(pair ? ": " : " | "), heads };
  }
}

/** People write headers in data cells too, but then not as a name in bold and its plain value. */
function startsWithData(first: Row | undefined, second: Row): boolean {
  const isBold = (cell = ""): boolean => /^\s*(?:<(?:b|strong)>|\*\*)|<\/th>/i.test(cell);
  if (!first?.isData || first.cells.every(isBold) || !plainText(first.cells[0] ?? "")) return false;
  return (
    (isBold(first.cells[0]) && isBold(second.cells[0])) ||
    first.cells.some((cell) => /\p{Ll}\.$/u.test(plainText(cell)))
  );
}

function* chain<T>(...lists: Iterable<T>[]): Generator<T> {
  for (const list of lists) yield* list;
}

function isValue(cell = ""): boolean {
  return /^[$€£]? ?\d/.test(cell) && !/^\d{4}$/.test(cell);
}
