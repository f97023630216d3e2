import { Parser } from "htmlparser2";
import { format, isDateFormat } from "numfmt";
import { CORRUPT, type Converted, cannotRead } from "./converted.js";
import { readSheets, type Sheet } from "./sheets.js";
import { openZip } from "./zip.js";

type Attributes = Record<string, string>;
type Visitor = Record<string, (attributes: Attributes, text: string) => void>;

/** The formats that a workbook names only by number, where they change what a value means. */
const BUILT_IN: Record<string, string> = {
  ...Object.fromEntries([14, 15, 16, 17].map((id) => [id, "yyyy-mm-dd"])),
  ...Object.fromEntries([18, 19, 20, 21].map((id) => [id, "hh:mm"])),
  ...Object.fromEntries([5, 6, 7, 8].map((id) => [id, id < 7 ? "$#,##0" : "$#,##0.00"])),
  ...{ 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 22: "yyyy-mm-dd hh:mm" },
};
const DAYS_1900_TO_1904 = 1462;
const MAX_MERGED = 10_000;

/** Calls the visitor as each element ends, with the text just inside it. */
function scan(xml: string, visitor: Visitor): void {
  const open: { attributes: Attributes; text: string }[] = [];
  const parser = new Parser(
    {
      onopentag: (_, attributes) => open.push({ attributes, text: "" }),
      ontext(text) {
        const inner = open.at(-1);
        if (inner) inner.text += text;
      },
      onclosetag(name) {
        const { attributes = {}, text = "" } = open.pop() ?? {};
        visitor[name.slice(name.indexOf(":") + 1)]?.(attributes, text);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
}

const isOn = (flag?: string): boolean => flag === "1" || flag === "true";

/** Cells as the sheet shows them (15%, not 0.15). Hidden sheets, rows and columns are left out. */
export async function readXlsx(bytes: Uint8Array): Promise<Converted> {
  const files = new Map((await openZip(bytes)).map((file) => [file.path, file]));
  const part = async (path: string): Promise<string> =>
    (await files.get(`xl/${path}`)?.unpack())?.toString() ?? "";
  const listed: Attributes[] = [];
  let epoch = 0;
  scan(await part("workbook.xml"), {
    sheet: (sheet) => listed.push(sheet),
    workbookPr({ date1904 }) {
      epoch = isOn(date1904) ? DAYS_1900_TO_1904 : 0;
    },
  });
  if (listed.length === 0) throw cannotRead(CORRUPT);
  const targets = new Map<unknown, string>();
  scan(await part("_rels/workbook.xml.rels"), {
    Relationship: ({ Id, Target = "" }) => targets.set(Id, Target.replace(/^\/?xl\//, "")),
  });
  const strings = sharedStrings(await part("sharedStrings.xml"));
  const formats = numberFormats(await part("styles.xml"));
  const show = ({ t, s }: Attributes, value: string): string => {
    if (t === "s") return strings[Number(value)] ?? "";
    if (t === "b") return isOn(value) ? "true" : "false";
    return (t && t !== "n") || !value ? value : showNumber(Number(value), formats[Number(s ?? 0)], epoch);
  };
  const sheets: Sheet[] = [];
  for (const { name, state = "visible", "r:id": id } of listed) {
    if (state !== "visible") continue;
    const xml = await part(targets.get(id) ?? "");
    if (!xml) throw cannotRead(CORRUPT);
    sheets.push({ name, rows: rowsOf(xml, show) });
  }
  return readSheets(sheets);
}

function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  const runs: string[] = [];
  // The last is a pronunciation guide, which is no part of the text.
  scan(xml, {
    t: (_, text) => runs.push(text),
    si: () => strings.push(runs.splice(0).join("")),
    rPh: () => runs.pop(),
  });
  return strings;
}

function numberFormats(xml: string): (string | undefined)[] {
  const codes = new Map<unknown, string | undefined>(Object.entries(BUILT_IN));
  const ids: unknown[] = [];
  scan(xml, {
    numFmt: ({ numFmtId, formatCode }) => codes.set(numFmtId, formatCode),
    xf: ({ numFmtId }) => ids.push(numFmtId),
    cellStyleXfs: () => ids.splice(0),
  });
  return ids.map((id) => codes.get(id));
}

function showNumber(value: number, code = "General", epoch: number): string {
  if (!isDateFormat(code) || /\[[hms]+\]/i.test(code))
    return format(code, value, { throws: false, invalid: String(value) });
  // The sheet's own order of day and month could be read two ways.
  if (value < 1) return format("hh:mm", value);
  return format(Number.isInteger(value) ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm", value + epoch);
}

/** "C7" as a row and a column, from 0. */
function placeOf(reference: string): [number, number] {
  const [, letters = "A", row = "1"] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  return [Number(row) - 1, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1];
}

function rowsOf(xml: string, show: (cell: Attributes, value: string) => string): string[][] {
  const rows: string[][] = [];
  const hiddenColumns: [number, number][] = [];
  const hiddenRows = new Set<number>();
  const value: string[] = [];
  let cells: string[] = [];
  scan(xml, {
    col: ({ hidden, min, max }) => isOn(hidden) && hiddenColumns.push([Number(min) - 1, Number(max) - 1]),
    v: (_, text) => value.push(text),
    t: (_, text) => value.push(text),
    c(cell) {
      const column = cell.r ? placeOf(cell.r)[1] : cells.length;
      const text = show(cell, value.splice(0).join("")).replace(/_x000D_/g, "");
      cells[column] = hiddenColumns.some(([from, to]) => from <= column && column <= to) ? "" : text;
    },
    row({ r, hidden }) {
      const at = r ? placeOf(`A${r}`)[0] : rows.length;
      if (isOn(hidden)) hiddenRows.add(at);
      [rows[at], cells] = [cells, []];
    },
    mergeCell({ ref = "" }) {
      const [[top, left], [bottom, right]] = [
        placeOf(ref.replace(/:.*/, "")),
        placeOf(ref.replace(/.*:/, "")),
      ];
      const text = rows[top]?.[left] ?? "";
      // A cell merged across an otherwise empty row is a title, and is said once.
      const last = (rows[top]?.filter(Boolean).length ?? 0) > 1 ? right : left;
      if ((bottom - top + 1) * (last - left + 1) > MAX_MERGED) return;
      for (const row of rows.slice(top, bottom + 1))
        for (let at = left; row && at <= last; at++) row[at] = text;
    },
  });
  return Array.from(rows, (row = []) => row).filter((_, at) => !hiddenRows.has(at));
}
