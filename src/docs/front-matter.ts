import { parseDocument } from "yaml";
import { InputError } from "../engine/input-error.js";

const OPENING = /^\uFEFF?\s{0,40}---[ \t]*(?:\r\n?|\n)/;
const KEY_LINE = /^[ \t]*["']?[\p{L}_][\p{L}\p{N}_ .-]{0,40}["']?[ \t]*:/u;
const MAX_LENGTH = 20_000;

/** Old Mac files end their lines with a bare carriage return. The length stays the same. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}

/** Where the front matter is. A rule (`---`) above ordinary text opens none. */
function locate(text: string): { start: number; end?: number; body?: number } | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const rest = withLineFeeds(text.slice(start, start + MAX_LENGTH));
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/m.exec(rest);
  const lines = rest.slice(0, closing?.index).split("\n");
  const first = lines.find((line) => line.trim() && !line.startsWith("#"));
  const opens = first === undefined ? closing && !/\S/.test(lines.join("")) : KEY_LINE.test(first);
  // A typo in the first key must not turn the rest, an audience perhaps, into text.
  if (!opens && !(closing && lines.some((line) => /^(?:audience|title|kind|outdated)\s*:/i.test(line)))) {
    return undefined;
  }
  if (!closing) return { start };
  return { start, end: start + closing.index, body: start + closing.index + closing[0].length };
}

/** The offset at which a doc's own words start. */
export function bodyStart(text: string): number {
  return locate(text)?.body ?? 0;
}

export function brokenFrontMatter(path: string, problem: string): InputError {
  return new InputError("BAD_FRONT_MATTER", `${path} has broken front matter: ${problem}`);
}

/** Keys and values as written. Every scalar is a string, so that an id of 007 stays one. */
export function readFrontMatter(path: string, text: string): [string, unknown][] {
  const place = locate(text);
  if (!place) return [];
  if (place.end === undefined) throw brokenFrontMatter(path, 'it never ends. Close it with a "---" line.');
  const source = withLineFeeds(text.slice(place.start, place.end))
    .replace(/\u00A0/g, " ")
    .replace(PLAIN_VALUE, quoteValue);
  const yaml = parseDocument(source, { schema: "failsafe", logLevel: "silent" });
  const [error] = yaml.errors;
  if (error) {
    const line = text.slice(0, place.start).split("\n").length + (error.linePos?.[0].line ?? 1) - 1;
    const cause = error.message.replace(/ at line \d[\s\S]*/, "");
    throw brokenFrontMatter(path, `${cause} (line ${line}). Write each line as "key: value".`);
  }
  try {
    const fields: unknown = yaml.toJS() ?? {};
    if (typeof fields === "object" && !Array.isArray(fields)) return Object.entries(fields as object);
  } catch {
    // An alias that points nowhere gets the message below.
  }
  throw brokenFrontMatter(path, 'it is not a list of keys. Write each line as "key: value".');
}

/** People write `owner: @sam` and `title: Returns: EU`, which are clear but not YAML. */
const PLAIN_VALUE = /^([\p{L}_][\p{L}\p{N}_ -]{0,40}?) ?:[ \t]+([^\s"'[{|>&#][^\r\n]*)/gmu;

function quoteValue(line: string, key: string, value: string): string {
  if (!/^[@`%*]|: |:$/.test(value.replace(/ #.*/, "").trim())) return line;
  return `${key}: ${JSON.stringify(value.replace(/ # .*/, "").trim())}`;
}
