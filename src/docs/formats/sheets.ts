import { fold } from "../../engine/words.js";
import { blankHidden } from "../split/hidden.js";
import { type Converted, markdownTable } from "./converted.js";

export interface Sheet {
  name?: string;
  rows: string[][];
}

interface Table {
  titles: string[];
  header: string[];
  rows: string[][];
}

const MACROS = /\b(?:macros?|canned|saved repl(?:y|ies)|reponses? types?)\b/;
/** An export's own bookkeeping, whose numbers and dates are no rules. */
const BOOKKEEPING = /^(?:(?:macro )?id|position|usage(?: \w+)?|(?:created|updated)(?: at| by| on)?|active)$/;
const BODY =
  /^(?:rule|policy|text|body|content|answer|reply|response|message|macro|comment|regle|reponse|texte)(?: text| body)?$/;

export function namesMacros(name: string): boolean {
  return MACROS.test(fold(name));
}

/** Rows of short cells become a table. Rows that hold sentences, as macros do, become a section each. */
export function readSheets(sheets: Sheet[]): Converted {
  const blocks: string[] = [];
  const ofMacros: boolean[] = [];
  for (const { name = "", rows } of sheets) {
    const tables = tablesIn(rows.map((row) => Array.from(row, (cell = "") => shown(cell))));
    if (tables.length > 0 && name && !/^(?:sheet|feuil(?:le)?) ?\d*$/i.test(name)) blocks.push(`## ${name}`);
    for (const table of tables) {
      const titles = table.titles.map((title) => (isProse(title) ? title : `### ${oneLine(title)}`));
      blocks.push([...titles, render(table)].join("\n\n"));
      ofMacros.push([name, ...table.titles, ...table.header].some(namesMacros));
    }
  }
  return {
    text: `${blocks.join("\n\n")}\n`,
    kind: ofMacros.length > 0 && ofMacros.every(Boolean) ? "macro" : undefined,
  };
}

/** What one cell hides, or leaves open, must not reach into the next. */
function shown(cell: string): string {
  const text = /[<{]/.test(cell) ? blankHidden(cell).replaceAll("\v", "") : cell;
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/^(?=#|```|~~~|---)/gm, "\\")
    .trim();
}

function oneLine(cell: string): string {
  return cell.replace(/\s+/g, " ");
}

function isProse(cell = ""): boolean {
  const words = cell.slice(0, 200).split(/\s+/).length;
  return words > 12 || (words > 3 && /[.!]["”»)]?$|<\/p>$/.test(cell.slice(-5)));
}

function filled(row: string[] = []): number {
  return row.filter(Boolean).length;
}

/** A sheet may hold titles, notes, and one table under another. */
function tablesIn(all: string[][]): Table[] {
  const groups: string[][][] = [];
  const hasDigit = (row?: string[]): boolean => /\d/.test(row?.join("") ?? "");
  all.forEach((row, at) => {
    if (filled(row) === 0) return;
    const head = filled(row) === 1 ? at + 1 : at;
    const named =
      filled(all[head]) > 1 && !hasDigit(all[head]) && !all[head]?.some(isProse) && hasDigit(all[head + 1]);
    const last = groups.at(-1);
    // A gap alone starts no table: people leave empty rows anywhere.
    const differs = head > at || filled(row) !== filled(last?.at(-1));
    if (!last || (named && differs && filled(all[at - 1]) === 0 && filled(last.at(-1)) > 1))
      groups.push([row]);
    else last.push(row);
  });
  return groups.map((rows) => {
    const used = [...new Set(rows.flatMap((row) => row.flatMap((cell, at) => (cell ? [at] : []))))].sort(
      (a, b) => a - b,
    );
    const packed = rows.map((row) => used.map((at) => row[at] ?? ""));
    const opening = packed.slice(0, 20);
    const widest = Math.max(...opening.map(filled));
    // The corner of a header is often empty.
    const top =
      widest < 2
        ? 0
        : opening.findIndex((row) => filled(row) > 1 && filled(row) + Number(!row[0]) >= widest * 0.7);
    const titles = packed.slice(0, top).map((row) => row.filter(Boolean).join(" "));
    const header = packed[top] ?? [];
    if (header.some(isProse)) return { titles, header: used.map(() => ""), rows: packed.slice(top) };
    return { titles, header, rows: packed.slice(top + 1).filter((row) => row.join() !== header.join()) };
  });
}

function render({ header, rows }: Table): string {
  const names = header.map(fold);
  const active = names.indexOf("active");
  const inUse = rows.filter((row) => !/^(?:false|no|0)$/i.test(row[active] ?? ""));
  const columns = names.map((_, at) => at);
  const prose = columns.filter(
    (at) => inUse.filter((row) => isProse(row[at])).length * 2 >= Math.max(1, inUse.length),
  );
  const hasValues = (at: number): boolean =>
    at > 0 && !BOOKKEEPING.test(names[at] ?? "") && inUse.some((row) => /\d/.test(row[at] ?? ""));
  const isBody = (at: number): boolean => BODY.test(names[at] ?? "") || !names[at];
  const labels = columns.filter((at) => !prose.includes(at) && !BOOKKEEPING.test(names[at] ?? ""));
  // Values with a column of remarks are still a table.
  if (prose.length === 0 || (labels.some(hasValues) && !prose.some(isBody)))
    return markdownTable([header, ...inUse]);
  const sections = inUse.map((row) => {
    const cell = (at: number, bare: boolean): string =>
      bare || !header[at] ? (row[at] ?? "") : `${header[at]}: ${row[at]}`;
    const heading = labels
      .filter((at) => row[at])
      .map((at) =>
        oneLine(
          cell(
            at,
            at === labels[0] &&
              /name|title|topic|subject|question|macro|nom|titre|sujet/.test(names[at] ?? ""),
          ),
        ),
      );
    const body = prose.filter((at) => row[at]).map((at) => cell(at, prose.length === 1 || isBody(at)));
    // An empty heading still ends the row above.
    return [...(labels.length > 0 ? [`#### ${heading.join(", ")}`.trim()] : []), ...body].join("\n\n");
  });
  return sections.join("\n\n");
}
