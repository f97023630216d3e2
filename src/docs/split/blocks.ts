import type { Span } from "../../engine/reading.js";
import { ATTRIBUTES } from "./hidden.js";
import { GOES_ON, type Line, linesOf, unwrap } from "./lines.js";
import { columnRow, hasColumns, htmlRows, isDivider, pipeRow, type Row, startsColumns } from "./tables.js";

export type Block =
  | ({ kind: "heading"; level: number } & Span)
  /** A tab or fold-out ends, and its title with it. */
  | { kind: "end"; level: number }
  | { kind: "text"; runs: Span[]; indent: number; item: boolean; opensBold: boolean }
  /** Its rows are read from the text as they are asked for, so all must be taken before the next block. */
  | { kind: "table"; rows: IterableIterator<Row>; indent: number };

/** Below Markdown's six levels come the lines that only act as headings. */
const LEVEL = { capitals: 7, panel: 8, bold: 9, plain: 14 };
const MAX_LINES = 500;

const BULLET = /^(?:[-*+–—]\s+|[•◦▪‣·●○■]\s*|<li>\s*)(?:\[[ xX]\]\s+)?/;
const NUMBER = /^(?:\d{1,3}\\?[.)]|\(?[a-z]\)|\(\d{1,2}\)|\(?[ivx]{2,4}\)|\d{1,2}(?:\.\d{1,2}){1,3}\.)\s+/;
const RULE = /^(?:[-*_=] ?){3,200}$/;
const LINK_TARGET = /^\[[^\]^]{1,80}\]:\s*\S+(?:\s+["'(].*)?$/;
const ONLY_TAGS = new RegExp(String.raw`^(?:</?[a-zA-Z][\w.-]*(?:\s${ATTRIBUTES})?/?>\s*){1,9}$|^:::\w*$`);
const BOLD_LINE = /^(\*\*|__|<(?:b|strong)>)((?:(?!\1).){1,120}?)(?:\1|<\/(?:b|strong)>)\s?:?\\?$/;

/** Markdown's blocks, in one pass. It also reads the looser habits of plain text, and MDX. */
export function* blocksOf(text: string): Generator<Block> {
  const marked = /^#{2,6} /m.test(text);
  const lines = linesOf(text);
  const take = (): Line | undefined => lines.next().value;
  let open: Line[] = [];
  let item: number | undefined;
  let fenced = false;
  let next = take();

  function* close(): Generator<Block> {
    const [first] = open;
    const opensBold = /^(?:\*\*|__)/.test(first?.text ?? "");
    if (first)
      yield {
        kind: "text",
        runs: unwrap(open),
        indent: item ?? first.indent,
        item: item !== undefined,
        opensBold,
      };
    open = [];
    item = undefined;
  }

  function* rowsFrom(first: Line, isRow: (line: Line) => boolean, read: (line: Line) => Row): Generator<Row> {
    yield read(first);
    for (; next && isRow(next); next = take()) if (/[^\s|:+=-]/.test(next.text)) yield read(next);
  }

  for (let line = next; line; line = next) {
    next = take();
    const fence = /^(?:`{3,9}[^`]*|~{3,9}\w*)$/.test(line.text);
    if (fence) fenced = !fenced;
    if (fence || !line.text || RULE.test(line.text) || LINK_TARGET.test(line.text)) {
      yield* close();
      continue;
    }
    if (open.length >= MAX_LINES) yield* close();
    if (
      !fenced &&
      line.text.includes("|") &&
      next &&
      (isDivider(next.text) || (isPiped(line) && isPiped(next)))
    ) {
      yield* close();
      yield { kind: "table", rows: rowsFrom(line, hasBars, pipeRow), indent: line.indent };
      continue;
    }
    if (next && open.length === 0 && startsColumns(line, next)) {
      yield { kind: "table", rows: rowsFrom(line, hasColumns, columnRow), indent: line.indent };
      continue;
    }
    if (!fenced && /^<table[\s>]/i.test(line.text)) {
      yield* close();
      let last = line;
      for (; next && !/<\/table>/i.test(last.text) && !next.text.startsWith("#"); next = take()) last = next;
      yield { kind: "table", rows: htmlRows(text, { start: line.start, end: last.end }).values(), indent: 0 };
      continue;
    }
    const above = open.at(-1);
    const midSentence = above !== undefined && /[\p{Ll},]$/u.test(above.text.slice(-2));
    const heading = fenced
      ? undefined
      : (markedHeading(line) ?? (midSentence ? undefined : actingHeading(line, next, !above, marked)));
    if (heading || ONLY_TAGS.test(line.text)) {
      yield* close();
      if (heading) yield heading;
      else if (/^<\/(?:details|Tab|TabItem|Accordion|Collapse|Card|Step)>/.test(line.text))
        yield { kind: "end", level: LEVEL.panel };
      continue;
    }
    // "30." that a wrap has put at the start of a line is no list number.
    const wrappedNumber =
      midSentence && item === undefined && above.text.length > 50 && !/^\(?[1a]\b/.test(line.text);
    const marker = (BULLET.exec(line.text) ?? (wrappedNumber ? null : NUMBER.exec(line.text)))?.[0];
    if (marker) {
      yield* close();
      item = line.indent + Number(/^(?:\(?[a-z]{1,4}\)|[◦○])/.test(marker));
    }
    open.push(
      marker ? { ...line, start: line.start + marker.length, text: line.text.slice(marker.length) } : line,
    );
  }
  yield* close();
}

function hasBars(line: Line): boolean {
  return line.text.includes("|");
}

function isPiped(line: Line): boolean {
  return line.text.startsWith("|") && line.text.endsWith("|");
}

function heading(line: Line, level: number, words: string): Block {
  const start = line.start + line.text.lastIndexOf(words);
  return { kind: "heading", level, start, end: start + words.length };
}

function markedHeading(line: Line): Block | undefined {
  if (line.text.length > 600) return undefined;
  const [, hashes, words = ""] = /^(#{1,6})(?:\s+|(?<=##)(?=\p{L}))(.*?)(?: #+)?$/u.exec(line.text) ?? [];
  if (hashes) return heading(line, hashes.length, words);
  const [, level, inner = ""] = /^<h([1-6])[^<>]*>(.*)<\/h\1>$/i.exec(line.text) ?? [];
  if (level) return heading(line, Number(level), inner);
  const panel =
    /^(?:<details[^<>]*>\s*)?<summary[^<>]*>(.+)<\/summary>$|^<[A-Z]\w*\s(?:[^<>]*\s)?(?:title|label)=["']([^"<>]+?)["'][^<>]*(?<!\/)>$/.exec(
      line.text,
    );
  return panel ? heading(line, LEVEL.panel, panel[1] ?? panel[2] ?? "") : undefined;
}

/** An underlined or bold line; in a doc with no marked sections, also a short line that is no sentence. */
function actingHeading(
  line: Line,
  next: Line | undefined,
  first: boolean,
  marked: boolean,
): Block | undefined {
  const { text } = line;
  if (text.length > 130 || line.indent > 1 || BULLET.test(text) || /^\p{Ll}/u.test(next?.text ?? ""))
    return undefined;
  if (first && /^(?:={3,}|-{3,})$/.test(next?.text ?? "") && !/[.!]$/.test(text)) {
    return heading(line, next?.text.startsWith("=") ? 1 : 2, text);
  }
  const bold = BOLD_LINE.exec(text.replace(NUMBER, ""))?.[2];
  const depth = /^\W{0,2}(\d{1,2}(?:\\?\.\d{1,2}){0,3})/.exec(text)?.[1]?.split(".").length;
  if (bold && (!/[.!]$/.test(bold) || bold.split(" ").length <= 4)) {
    return heading(line, /\p{Ll}/u.test(bold) ? LEVEL.bold + (depth ?? 4) : LEVEL.capitals, bold);
  }
  if (marked || !first || !next || text.length > 70 || /[.,;:!|\\>)\]*]$|: |^[<![]/.test(text))
    return undefined;
  if (/\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text)) return heading(line, LEVEL.capitals, text);
  const words = text.replace(/^[\d.)\\ ]+/, "");
  const listed = NUMBER.test(text) && NUMBER.test(next.text);
  const titleLike =
    /^\p{Lu}/u.test(words) && words.split(" ").length <= (text.endsWith("?") ? 14 : 6) && !/\d/.test(words);
  const standsOut = !next.text || next.text.length > text.length + 10 || BULLET.test(next.text);
  if (!titleLike || listed || !standsOut || (next.text && GOES_ON.test(text))) return undefined;
  return heading(line, depth ? LEVEL.bold + depth : LEVEL.plain, text);
}
