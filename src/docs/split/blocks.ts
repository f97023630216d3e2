import type { Span } from "../../engine/reading.js";
import { fencedBlocks, holdsProse, spanFinder } from "../markup/code.js";
import { ATTRIBUTES } from "../markup/hidden.js";
import { GOES_ON, linesOf, type SourceLine, unwrap } from "../markup/lines.js";
import { CONTAINER, labelKind } from "../markup/marks.js";
import { plainText } from "./inline.js";
import {
  columnRow,
  hasColumns,
  htmlRows,
  isDivider,
  listRows,
  pipeRow,
  type Row,
  startsColumns,
} from "./tables.js";

export type MarkdownBlock =
  | ({ kind: "heading"; level: number } & Span)
  /** A fold-out ends, and its title with it. */
  | { kind: "end"; level: number }
  | { kind: "text"; runs: Span[]; indent: number; item: boolean; opensBold: boolean; emptyBox?: boolean }
  | { kind: "code"; lines: Span[]; indent: number }
  /** A container starts. The span is its title. */
  | ({ kind: "open"; role: string } & Span)
  | { kind: "close" }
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
/** A container from a tag, a quoted `[!NOTE]`, or `!!! note "Title"` above indented lines. */
const OPENS = new RegExp(String.raw`^(?:${CONTAINER}(\w+)|\[!(\w+)\][+-]?|(?:!!!|\?{3}\+?) (\w+)) *"?`);
/** MkDocs' tab, above indented lines. */
const TAB = /^(===[+!]{0,2} +").+"$/;
const BOLD_LINE = /^(\*\*|__|<(?:b|strong)>)((?:(?!\1).){1,120}?)(?:\1|<\/(?:b|strong)>)\s?:?\\?$/;

/** Markdown's blocks, in one pass. It also reads the looser habits of plain text, and MDX. */
export function* blocksOf(text: string): Generator<MarkdownBlock> {
  const marked = /^#{2,6} /m.test(text);
  const lines = linesOf(text);
  const take = (): SourceLine | undefined => lines.next().value;
  let open: SourceLine[] = [];
  let item: number | undefined;
  let emptyBox = false;
  /** Whether a line is still in the callout that a quote or `!!!` opened. */
  let inCallout: ((line: SourceLine) => boolean) | undefined;
  /** The indentation of each open tab. */
  const tabs: number[] = [];
  const fences = fencedBlocks(text);
  const prose = new Set(fences.filter((fence) => holdsProse(text, fence)));
  const fenceAt = spanFinder(fences);
  let next = take();

  function* close(): Generator<MarkdownBlock> {
    const [first] = open;
    const opensBold = /^(?:\*\*|__)/.test(first?.text ?? "");
    if (first)
      yield {
        kind: "text",
        runs: unwrap(open),
        indent: item ?? first.indent,
        item: item !== undefined,
        opensBold,
        emptyBox,
      };
    open = [];
    item = undefined;
    emptyBox = false;
  }

  function* rowsFrom(
    first: SourceLine,
    isRow: (line: SourceLine) => boolean,
    read: (line: SourceLine) => Row,
  ): Generator<Row> {
    yield read(first);
    for (; next && isRow(next); next = take()) if (/[^\s|:+=-]/.test(next.text)) yield read(next);
  }

  /** Takes the lines up to the end of the container that is open, less those that mark others within it. */
  function* restOfContainer(): Generator<SourceLine> {
    for (let depth = 1; next && depth > 0; next = take()) {
      if (!next.text.startsWith(CONTAINER)) yield next;
      else depth += next.text === `${CONTAINER}end` ? -1 : 1;
    }
  }

  for (let line = next; line; line = next) {
    next = take();
    if (inCallout && !inCallout(line)) {
      yield* close();
      yield { kind: "close" };
      inCallout = undefined;
    }
    while (line.text && !line.text.startsWith(CONTAINER) && line.indent <= (tabs.at(-1) ?? -1)) {
      yield* close();
      yield { kind: "close" };
      tabs.pop();
    }
    const fenced = fenceAt(line.start);
    const inside = fenced && line.start > fenced.inside.start && line.start < fenced.inside.end;
    if (fenced && inside && line.text && !prose.has(fenced)) {
      const { end } = fenced.inside;
      const indent = /^[ \t]*/.exec(text.slice(fenced.start, fenced.inside.start))?.[0].length ?? 0;
      const isOutput =
        /^(?:|out(?:put)?|te?xt|plain(?:text)?)$/.test(fenced.language) &&
        /\p{Ll}/u.test(line.text) &&
        !/[=:]|--/.test(line.text);
      if (isOutput && next && next.start < end && startsColumns(line, next)) {
        yield {
          kind: "table",
          rows: rowsFrom(line, (row) => row.start < end && hasColumns(row), columnRow),
          indent,
        };
        continue;
      }
      const code: Span[] = [{ start: line.start, end: line.end }];
      for (let last = line; next && next.start < end && code.length < MAX_LINES; last = next, next = take()) {
        // A command that is carried over several lines is one.
        const start = last.text.endsWith("\\") ? code.pop()?.start : undefined;
        code.push({ start: start ?? next.start, end: next.end });
      }
      yield { kind: "code", lines: code, indent };
      continue;
    }
    const tab = fenced ? undefined : TAB.exec(line.text)?.[1];
    if (tab) {
      yield* close();
      tabs.push(line.indent);
      yield { kind: "open", role: "panel", start: line.start + tab.length, end: line.end - 1 };
      continue;
    }
    if (line.text === `${CONTAINER}table`) {
      yield* close();
      yield { kind: "table", rows: listRows(restOfContainer()).values(), indent: 0 };
      continue;
    }
    const container = fenced ? null : OPENS.exec(line.text);
    if (container && !(inCallout && !line.text.startsWith(CONTAINER))) {
      yield* close();
      const role = container.slice(1).find(Boolean) ?? "";
      const end = line.end - Number(container[0].endsWith('"'));
      const { indent } = line;
      if (container[2]) inCallout = (later) => later.quoted;
      if (container[3]) inCallout = (later) => !later.text || later.indent > indent;
      yield role === "end"
        ? { kind: "close" }
        : { kind: "open", role, start: line.start + container[0].length, end };
      continue;
    }
    const labelled =
      line.quoted &&
      !inCallout &&
      !fenced &&
      labelKind(plainText(line.text.slice(0, 80).replace(/^#+ /, "")));
    if (labelled) {
      yield* close();
      inCallout = (later) => later.quoted;
      const isTitle = BOLD_LINE.test(line.text);
      yield { kind: "open", role: labelled, start: line.start, end: isTitle ? line.end : line.start };
      if (isTitle) continue;
    }
    const isFence = (fenced && !inside) || /^(?:`{3,9}[^`]*|~{3,9}\w*)$/.test(line.text);
    if (isFence || !line.text || RULE.test(line.text) || LINK_TARGET.test(line.text)) {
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
      else if (line.text.startsWith("</details>")) yield { kind: "end", level: LEVEL.panel };
      continue;
    }
    // "30." that a wrap has put at the start of a line is no list number.
    const wrappedNumber =
      midSentence && item === undefined && above.text.length > 50 && !/^\(?[1a]\b/.test(line.text);
    const marker = (BULLET.exec(line.text) ?? (wrappedNumber ? null : NUMBER.exec(line.text)))?.[0];
    if (marker) {
      yield* close();
      emptyBox = marker.includes("[ ]");
      item = line.indent + Number(/^(?:\(?[a-z]{1,4}\)|[◦○])/.test(marker));
    }
    open.push(
      marker ? { ...line, start: line.start + marker.length, text: line.text.slice(marker.length) } : line,
    );
  }
  yield* close();
}

function hasBars(line: SourceLine): boolean {
  return line.text.includes("|");
}

function isPiped(line: SourceLine): boolean {
  return line.text.startsWith("|") && line.text.endsWith("|");
}

function heading(line: SourceLine, level: number, words: string): MarkdownBlock {
  const start = line.start + line.text.lastIndexOf(words);
  return { kind: "heading", level, start, end: start + words.length };
}

function markedHeading(line: SourceLine): MarkdownBlock | undefined {
  if (line.text.length > 600) return undefined;
  const [, hashes, words = ""] = /^(#{1,6})(?:\s+|(?<=##)(?=\p{L}))(.*?)(?: #+)?$/u.exec(line.text) ?? [];
  if (hashes) return heading(line, hashes.length, words);
  const [, level, inner = ""] = /^<h([1-6])[^<>]*>(.*)<\/h\1>$/i.exec(line.text) ?? [];
  if (level) return heading(line, Number(level), inner);
  const panel = /^(?:<details[^<>]*>\s*)?<summary[^<>]*>(.+)<\/summary>$/.exec(line.text)?.[1];
  return panel ? heading(line, LEVEL.panel, panel) : undefined;
}

/** An underlined or bold line; in a doc with no marked sections, also a short line that is no sentence. */
function actingHeading(
  line: SourceLine,
  next: SourceLine | undefined,
  first: boolean,
  marked: boolean,
): MarkdownBlock | undefined {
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
