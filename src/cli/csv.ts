export type Cell = string | number | boolean | null | undefined;

/** A spreadsheet would run these, in their full-width forms too, and after any blank or control character. */
const FORMULA = /^[\s\p{C}]*[=+\-@＝＋－＠]/u;
const NEGATIVE_NUMBER = /^-\d+(?:[.,]\d+)?$/;

/** The first line. Its byte order mark makes Excel read the file as UTF-8. */
export function csvHeader(names: string[]): string {
  return `\uFEFF${csvLine(names)}`;
}

export function csvLine(cells: Cell[]): string {
  return `${cells.map((cell) => quoted(asText(String(cell ?? "")))).join(",")}\r\n`;
}

function asText(cell: string): string {
  return FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** Also for the separators of other regions, where a cell would otherwise be cut in two. */
function quoted(cell: string): string {
  return /[",;\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
