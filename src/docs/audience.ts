import { InputError } from "../engine/input-error.js";
import {
  AUDIENCE_ENTRY,
  bodyStart,
  brokenFrontMatter,
  FENCE,
  type Field,
  fieldsOf,
  withLineFeeds,
} from "./front-matter.js";

/** The audience of a doc whose own cannot be understood. No group can have this name. */
export const NOBODY = ["(not understood)"];
const EVERYONE = /^(?:everyone|all|public|tous|\*)$/i;
const NOTHING = /^(?:null|~|\[\s*\]|""|''|)$/i;
/** With its usual misspellings, since a key that is not known is ignored. */
const NAME = /^\W*aud[aei]{1,2}n[cs](?:e|ia)s?\W*$/i;
const MAX_DEPTH = 3;
const KEY = String.raw`["']?audiences?["']?[ \t]*[:=：]`;
const OTHER_KEYS = String.raw`(?:[ \t]*(?:["']?[\w-]+["']? ?[:=]|- ).*\r?\n){0,20}`;
/** Front matter below a heading, in a comment, as JSON, in MDX's code, or without its first fence. */
const MISPLACED = new RegExp(
  [
    String.raw`(?:^|\n\r?\n|(?:^|\n)#.*\n)[ \t]*${FENCE}[ \t]*\r?\n${OTHER_KEYS}[ \t]*${KEY}.*\r?\n${OTHER_KEYS}[ \t]*${FENCE}\s`,
    String.raw`^\s*(?:<!--|;;;|\{(?:/\*)?)\s*(?:${FENCE}\s+)?${OTHER_KEYS}[ \t]*${KEY}`,
    String.raw`(?:^|\n)export const (?:(?:meta(?:data)?|frontmatter) = \{[^{}]{0,1000}(?<![\w-]))?${KEY}`,
    String.raw`^\s*${OTHER_KEYS}${KEY}.*\r?\n${OTHER_KEYS}${FENCE}\s`,
  ].join("|"),
  "i",
);

/** Front matter as a code block, which is how an editor without any shows it. */
const AS_CODE = new RegExp(String.raw`^\s*(?:\x60{3}|~{3})(?:ya?ml|toml)\s*\n${OTHER_KEYS}${KEY}`, "i");

/**
 * The groups that a doc's front matter restricts it to; undefined if it does not say.
 * @throws InputError when it names an audience in a way that is not understood, as it must not become public.
 */
export function readAudience(path: string, text: string, fields: Field[]): string[] | undefined {
  const refuse = (problem: string): never => {
    throw brokenFrontMatter(path, `"audience" ${problem}`);
  };
  const body = bodyStart(text);
  const values = audiencesAmong(fields);
  if (values.length === 0) {
    const [opening = ""] = withLineFeeds(text.slice(body, body + 2000).replace(/^\s*```\w*\s*/, "")).split(
      /^(?:```|~~~)/m,
      1,
    );
    if (MISPLACED.test(opening) || AS_CODE.test(text.slice(0, 2000)))
      refuse('must stand at the very top, between two "---" lines.');
    if (!/^\W{0,8}audiences?\b(?! \w+ \w+ \w)/im.test(text.slice(0, body).replace(/^\s*#.*/gm, "")))
      return undefined;
  }
  if (audiencesAmong(fields.filter(([key]) => key === "cascade")).length > 0)
    refuse('under "cascade" does not restrict the pages below it. Give each of them its own.');
  if (new Set(values.map((value) => JSON.stringify(value))).size > 1) refuse("is given twice. Keep one.");
  const items = values.slice(0, 1).flat();
  const words = items.filter((item) => typeof item === "string").filter((item) => !NOTHING.test(item.trim()));
  const groups = groupsIn(words);
  const isBlank =
    values.length > 0 && writtenEntries(text.slice(0, body)).every((entry) => NOTHING.test(entry.trim()));
  if (items.some((item) => item && typeof item === "object") || (groups.length === 0 && !isBlank)) {
    refuse("must be a list of groups, such as [billing, legal].");
  }
  if (groups.length === 0) return undefined;
  return groups.some((group) => EVERYONE.test(group)) ? [] : groups;
}

/** Site generators keep a page's own keys further down, under `params` or `extra`. */
function audiencesAmong(fields: Field[], depth = 0): unknown[] {
  return fields.flatMap(([key, value]) => {
    if (NAME.test(key)) return [value];
    const hasKeys = value && typeof value === "object" && depth < MAX_DEPTH;
    return hasKeys ? audiencesAmong(Object.entries(value), depth + 1) : [];
  });
}

function groupsIn(values: string[]): string[] {
  return values
    .flatMap((value) => value.split(/[,;]/))
    .map((group) =>
      group
        .replace(/[“”‘’]/g, "")
        .trim()
        .replace(/^[@#]/, ""),
    )
    .filter(Boolean);
}

function writtenEntries(text: string): string[] {
  return [...withLineFeeds(text).matchAll(AUDIENCE_ENTRY)].map(([, entry = ""]) => entry);
}

/** The audience of a partial, or of a doc that cannot be read. It is never wider than `readAudience` allows. */
export function audienceAsWritten(text: string): string[] {
  try {
    return readAudience("", text, fieldsOf(text)) ?? audienceInLines(text) ?? [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return audienceInLines(text) ?? NOBODY;
  }
}

/** The audience of a Word file, PDF or sheet that opens with front matter, which converts to paragraphs or cells. */
export function audienceInConverted(markdown: string): string[] {
  const opening = markdown
    .slice(0, 2000)
    .replace(/^(?:\| --- ){2,}\|$|^#+ |[\\|]/gm, "")
    .replace(/^\*{3}$/gm, "---")
    .replace(new RegExp(String.raw`(?<=^|\s)${FENCE}(?=[\s,]|$),?`, "g"), "\n---\n")
    .replace(/\s*\n\s*/g, "\n")
    .trimStart();
  return bodyStart(opening) > 0 ? audienceAsWritten(opening) : [];
}

/** What can be made out of front matter that is broken. Undefined if no line names an audience. */
function audienceInLines(text: string): string[] | undefined {
  const head = text.slice(0, bodyStart(text) || 20_000);
  const entries = writtenEntries(head);
  const [entry] = entries;
  if (entry === undefined) {
    return /^\W{0,8}audiences?\b/im.test(head) || MISPLACED.test(text.slice(head.length, head.length + 2000))
      ? NOBODY
      : undefined;
  }
  if (entries.length > 1) return NOBODY;
  if (NOTHING.test(entry.trim())) return undefined;
  const groups = groupsIn(entry.replace(/[[\]"']/g, "").split(/\n[ \t]*(?:- )?/));
  if (groups.some((group) => EVERYONE.test(group))) return groups.length === 1 ? [] : NOBODY;
  return groups.length > 0 && groups.every((group) => /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(group))
    ? groups
    : NOBODY;
}
