import { DOC_KINDS, type DocKind, type DocMeta } from "../engine/doc-meta.js";
import { fold } from "../engine/words.js";
import { brokenFrontMatter, withLineFeeds } from "./front-matter.js";
import { readWrittenDate } from "./written-date.js";

/** The usual other spellings of a key, without case, spaces or punctuation. */
const SPELLINGS: Record<string, string> = {
  titre: "title",
  audiences: "audience",
  lastverified: "verified",
  verifiedon: "verified",
  verifiedat: "verified",
  lastupdated: "updated",
  updatedon: "updated",
  updatedat: "updated",
  expiry: "expires",
  expireson: "expires",
  expiresat: "expires",
};
const KINDS: Record<string, DocKind> = {
  ...Object.fromEntries(
    DOC_KINDS.flatMap((kind) => [squash(kind), `${squash(kind)}s`].map((as) => [as, kind])),
  ),
  policies: "policy",
  procedure: "sop",
};
const YES = /^(?:true|yes|y|on|1|oui|vrai)$/i;
const NO = /^(?:false|no|n|off|0|non|faux)$/i;
const EVERYONE = /^(?:everyone|all|public|tous|\*)$/i;

function squash(name: string): string {
  return fold(name).replaceAll(" ", "");
}

/** The metadata among a doc's front matter. Other keys are ignored; a value that we cannot read is not. */
export function readMeta(path: string, entries: [string, unknown][]): Partial<DocMeta> {
  const meta: Partial<DocMeta> = {};
  for (const [key, raw] of entries) {
    const values = [raw].flat().map((value) => (typeof value === "string" ? value.trim() : value));
    const words = values
      .filter((value) => typeof value === "string")
      .filter((value) => !/^(?:null|~|)$/i.test(value));
    const value = words[0]?.replace(/^[“‘«]\s?(.*?)\s?[”’»]$/, "$1");
    const refuse = (problem: string): never => {
      throw brokenFrontMatter(path, `"${key}: ${value?.slice(0, 80) ?? "…"}" ${problem}`);
    };
    const name = Object.hasOwn(SPELLINGS, squash(key)) ? SPELLINGS[squash(key)] : squash(key);
    if (name === "audience" && values.some((item) => item && typeof item === "object")) {
      refuse("must be a list of groups, such as [billing, legal].");
    }
    if (!value) continue;
    const yesNo = (): boolean => YES.test(value) || (!NO.test(value) && refuse("must be true or false."));
    const date = (): string => {
      const read = readWrittenDate(value);
      return "iso" in read ? read.iso : refuse(read.problem);
    };
    if (name === "id" || name === "title" || name === "url" || name === "owner") meta[name] = value;
    else if (name === "expires" && /^(?:never|none|jamais|false|no)$/i.test(value)) continue;
    else if (name === "expires" || name === "updated") meta[name] = date();
    else if (name === "verified") meta.verified = YES.test(value) || (!NO.test(value) && date());
    else if (name === "outdated") meta.outdated = yesNo();
    else if (name === "owneractive") meta.ownerActive = yesNo();
    else if (name === "audience") meta.audience = groupsIn(words);
    else if (name === "kind") {
      if (!Object.hasOwn(KINDS, squash(value))) refuse(`must be one of ${DOC_KINDS.join(", ")}.`);
      meta.kind = KINDS[squash(value)];
    }
  }
  return meta;
}

function groupsIn(values: string[]): string[] {
  const groups = values
    .flatMap((value) => value.split(/[,;]/))
    .map((group) =>
      group
        .replace(/[“”‘’]/g, "")
        .trim()
        .replace(/^@/, ""),
    )
    .filter(Boolean);
  return groups.some((group) => EVERYONE.test(group)) ? [] : groups;
}

/** The audience of a doc whose front matter is broken, so that even its name stays restricted. */
export function audienceAsWritten(text: string): string[] {
  const written = /^[ \t]*["']?audiences?["']?[ \t]*:(.*(?:\r?\n[ \t]*- .*)*)/im.exec(
    withLineFeeds(text.slice(0, 20_000)),
  );
  if (!written) return [];
  return groupsIn((written[1] ?? "").replace(/[[\]"']/g, "").split(/\n[ \t]*- /));
}
