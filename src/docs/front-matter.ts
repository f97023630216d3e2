import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";
import { InputError } from "../engine/input-error.js";

/** Editors turn three hyphens into dashes, and people miscount them. */
export const FENCE = String.raw`(?:[-\u2010-\u2015\u2212]{2,40}|[\u2013-\u2015]|\+{3})`;
const OPENING = new RegExp(
  String.raw`^[\s\u200B]{0,400}(?:<!--(?:(?!-->)[\s\S]){0,2000}-->\s{0,40}){0,5}(${FENCE})(?:ya?ml|toml)?[^\S\r\n]*(?:\r\n?|\n)`,
);
const CLOSING = new RegExp(String.raw`^(?:${FENCE}|\.\.\.)[^\S\r\n]*(?:\r?\n|$)`, "m");
const KEY_LINE = /^[ \t]*["']?([\p{L}_][\p{L}\p{N}_ .-]{0,40})["']?[ \t]*[:=]/u;
const MAX_LENGTH = 20_000;

/** A key and its value. */
export type Field = [string, unknown];

/** Old Mac files end their lines with a bare carriage return. The length stays the same. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r(?!\n)/g, "\n");
}

/** Where the front matter is. A rule (`---`) above ordinary text opens none. */
function locate(text: string): { start: number; end?: number; body?: number; toml: boolean } | undefined {
  const [opening, fence = ""] = OPENING.exec(text) ?? [];
  if (!opening) return undefined;
  const start = opening.length;
  const rest = withLineFeeds(text.slice(start, start + MAX_LENGTH));
  const closing = CLOSING.exec(rest);
  const lines = rest.slice(0, closing?.index).split("\n");
  const first = lines.find((line) => line.trim() && !line.startsWith("#"));
  const toml = fence === "+++" || /^[\w-]+ ?= ?["'[]/.test(first ?? "");
  const opens =
    first === undefined
      ? closing && !/\S/.test(lines.join(""))
      : KEY_LINE.test(first) || (toml && first.startsWith("["));
  // A typo in the first key must not turn the rest, an audience perhaps, into text.
  const hasOurKey = lines.some((line) =>
    /^\W{0,4}(?:audiences?|title|kind|outdated)["']?\s*[:=：]|^audience \S+\s*$/i.test(line),
  );
  // A longer rule may only frame the heading of a text file.
  if (!(opens && /^(?:---|\+{3})$/.test(fence)) && !(hasOurKey && (opens || closing))) return undefined;
  if (!closing) return { start, toml };
  return { start, end: start + closing.index, body: start + closing.index + closing[0].length, toml };
}

/** The offset at which a doc's own words start. */
export function bodyStart(text: string): number {
  return locate(text)?.body ?? 0;
}

export function brokenFrontMatter(path: string, problem: string): InputError {
  return new InputError("BAD_FRONT_MATTER", `${path} has broken front matter: ${problem}`);
}

/**
 * Keys and values as written, a repeated key each time. Every scalar is a string, so that an id of 007 stays one.
 * @throws InputError for a fault in a key that `matters`. Other faulty keys are passed over.
 */
export function readFrontMatter(
  path: string,
  text: string,
  matters: (key: string) => boolean = () => false,
): Field[] {
  const place = locate(text);
  if (!place) return [];
  if (place.end === undefined) throw brokenFrontMatter(path, 'it never ends. Close it with a "---" line.');
  const source = withLineFeeds(text.slice(place.start, place.end)).replace(/\u00A0/g, " ");
  const read = place.toml ? readToml : readYaml;
  const whole = read(source);
  if (Array.isArray(whole)) return whole;
  let line = withLineFeeds(text.slice(0, place.start)).split("\n").length;
  return source.split(/(?<=\n)(?=[\p{L}_"'])/u).flatMap((entry) => {
    const fields = read(entry);
    const first = line;
    line += entry.split("\n").length - 1;
    if (Array.isArray(fields)) return fields;
    const keys = entry
      .split("\n")
      .flatMap((one) => (KEY_LINE.exec(one) ?? /\p{L}+/u.exec(one))?.at(-1) ?? []);
    if (KEY_LINE.test(entry) && !keys.some(matters)) return [];
    const form = place.toml ? 'key = "value"' : "key: value";
    throw brokenFrontMatter(
      path,
      `${fields.cause} (line ${first + fields.line - 1}). Write each line as "${form}".`,
    );
  });
}

/** As `readFrontMatter`, for text from a help desk or a PDF too, which may only look like front matter. */
export function fieldsOf(text: string): Field[] {
  try {
    return readFrontMatter("", text);
  } catch {
    return [];
  }
}

interface Fault {
  cause: string;
  line: number;
}

function readYaml(source: string): Field[] | Fault {
  const mended = source.replace(AUDIENCE_ENTRY, withoutHashes).replace(PLAIN_VALUE, quoteValue);
  const yaml = parseDocument(mended, { schema: "failsafe", logLevel: "silent" });
  const [error] = yaml.errors;
  if (error)
    return { cause: error.message.replace(/ at line \d[\s\S]*/, ""), line: error.linePos?.[0].line ?? 1 };
  try {
    const fields: unknown = yaml.toJS() ?? {};
    if (typeof fields === "object" && !Array.isArray(fields)) return Object.entries(fields as object);
  } catch {
    // An alias that points nowhere gets the message below.
  }
  return { cause: "it is not a list of keys", line: 1 };
}

function readToml(source: string): Field[] | Fault {
  try {
    const asText = (_: string, value: unknown): unknown =>
      typeof value === "object" ? value : String(value);
    return Object.entries(JSON.parse(JSON.stringify(parseToml(source), asText)));
  } catch (error) {
    return { cause: "it is not valid TOML", line: (error as { line?: number }).line ?? 1 };
  }
}

/** The audience's line, and those that carry it on. */
export const AUDIENCE_ENTRY =
  /^[ \t{]*["']?audiences?["']?[ \t]*[:=](.*(?:\r?\n(?:[ \t[\]]|- |(?=\r?\n)).*)*)/gim;

/** YAML takes `#billing` for a comment, and refuses `@billing`. */
function withoutHashes(entry: string): string {
  return entry.replace(/(?<=(?:[:,[]|^[ \t]*-)[ \t]*)[#@](?=[\p{L}\p{N}])/gmu, " ");
}

/** People write `owner: @sam` and `title: Returns: EU`, which are clear but not YAML. */
const PLAIN_VALUE = /^([\p{L}_][\p{L}\p{N}_ -]{0,40}?) ?:[ \t]+([^\s"'[{|>&#][^\r\n]*)/gmu;

function quoteValue(line: string, key: string, value: string): string {
  if (!/^[@`%*]|: |:$/.test(value.replace(/ #.*/, "").trim())) return line;
  return `${key}: ${JSON.stringify(value.replace(/ # .*/, "").trim())}`;
}
