import {
  AUDIENCE_ENTRY,
  bodyStart,
  brokenFrontMatter,
  FENCE,
  type Field,
  withLineFeeds,
} from "./front-matter.js";

/** The audience of a doc whose own cannot be understood. No group can have this name. */
const NOBODY = ["(not understood)"];
const EVERYONE = /^(?:everyone|all|public|tous|\*)$/i;
const NOTHING = /^(?:null|~|\[\s*\]|""|''|)$/i;
const KEY = String.raw`["']?audiences?["']?[ \t]*[:=：]`;
const OTHER_KEYS = String.raw`(?:[ \t]*(?:["']?[\w-]+["']? ?[:=]|- ).*\r?\n){0,20}`;
/** Front matter below a heading, in a comment, as JSON, or without its first fence. */
const MISPLACED = new RegExp(
  [
    String.raw`(?:^|\n\r?\n|(?:^|\n)#.*\n)[ \t]*${FENCE}[ \t]*\r?\n${OTHER_KEYS}[ \t]*${KEY}.*\r?\n${OTHER_KEYS}[ \t]*${FENCE}\s`,
    String.raw`^\s*(?:<!--|;;;|\{)\s*${OTHER_KEYS}[ \t]*${KEY}`,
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

/** Site generators keep a page's own keys one level down, under `params` or `extra`. */
function audiencesAmong(fields: Field[]): unknown[] {
  const inner = fields.flatMap(([, value]) =>
    value && typeof value === "object" ? Object.entries(value) : [],
  );
  return [...fields, ...inner].filter(([key]) => /^\W*audiences?\W*$/i.test(key)).map(([, value]) => value);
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

/** The audience of a doc whose front matter is broken, so that even its name stays restricted. */
export function audienceAsWritten(text: string): string[] {
  const head = text.slice(0, bodyStart(text) || 20_000);
  const entries = writtenEntries(head);
  const [entry] = entries;
  if (entry === undefined) {
    return /^\W{0,8}audiences?\b/im.test(head) || MISPLACED.test(text.slice(head.length, head.length + 2000))
      ? NOBODY
      : [];
  }
  if (entries.length > 1) return NOBODY;
  if (NOTHING.test(entry.trim())) return [];
  const groups = groupsIn(entry.replace(/[[\]"']/g, "").split(/\n[ \t]*(?:- )?/));
  if (groups.some((group) => EVERYONE.test(group))) return groups.length === 1 ? [] : NOBODY;
  return groups.length > 0 && groups.every((group) => /^[\p{L}\p{N}][\p{L}\p{N} ._-]*$/u.test(group))
    ? groups
    : NOBODY;
}
