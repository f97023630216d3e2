import type { ReadDocs } from "../../docs/read-file.js";
import { InputError } from "../../engine/input-error.js";
import { quoted } from "../../engine/words.js";
import type { Access } from "./access.js";
import type { CachedDoc, DocCache } from "./doc-cache.js";
import { PASTED, shownPath } from "./doc-names.js";
import { UPLOADS } from "./server-docs.js";

/** Enough of a text to tell it from another. */
const COMPARED = 100_000;

export function isSameName(a: string, b: string): boolean {
  return a.normalize("NFC").toLowerCase() === b.normalize("NFC").toLowerCase();
}

/** The docs in use that were added under this file name. One that this person may not see does not exist. */
export function uploadCalled(docCache: DocCache, access: Access, name: string): CachedDoc[] {
  const named = docCache
    .entries()
    .filter(({ row }) => row.source === UPLOADS && isSameName(shownPath(row.origin), name));
  const inUse = named.filter((entry) => access.sees(entry) && !entry.row.removedBy);
  const origin = (inUse.find(access.edits) ?? inUse[0])?.row.origin;
  return named.filter(({ row }) => row.origin === origin);
}

/** A file takes the place of an earlier upload only as a readable new version of it, from someone who may edit it. */
export function mustBeNewVersion(read: ReadDocs, all: CachedDoc[], access: Access): void {
  const barred = all.filter((entry) => !access.edits(entry));
  if (barred.length > 0) {
    const owner = barred.filter(access.sees).flatMap(access.ownerNames)[0] ?? "its owner";
    throw new InputError(
      "DOC_EXISTS",
      `A file of this name is already in use, and you may not replace it. Ask ${owner} or an admin to, or rename yours if it is another doc.`,
    );
  }
  const earlier = all.filter(({ row }) => !row.removedBy && !row.unreadable);
  const spoilt = read.unreadable.find(({ path }) =>
    earlier.some(({ row }) => row.path === path || row.path.startsWith(`${path}/`)),
  );
  if (spoilt) {
    const part = shownPath(spoilt.path);
    throw new InputError(
      "UNREADABLE",
      `${part} cannot be read, so the earlier version stays in use. ${spoilt.cause}`,
    );
  }
  const [first] = earlier;
  if (!first || isSameDoc(read, earlier, access)) return;
  throw new InputError(
    "DOC_EXISTS",
    `This name is in use by ${quoted(first.meta.title)}, and yours seems to be another doc. Rename your file to keep both, or remove that doc first.`,
  );
}

/** A title alone is enough only for one's own file: many people call a doc "FAQ". */
function isSameDoc({ docs }: ReadDocs, earlier: CachedDoc[], access: Access): boolean {
  const own = earlier.filter(
    (entry) =>
      entry.row.fingerprint !== PASTED && (access.owns(entry) || entry.row.changedBy === access.person.id),
  );
  const titles = new Set(own.map(({ row }) => row.meta.title));
  return docs.some(({ meta }) => titles.has(meta.title)) || sharesWording(earlier, docs);
}

/** A doc in use with the same title and mostly the same words, as when a browser saves a new version as "Fees (1)". */
export function twinOf({ docs }: ReadDocs, docCache: DocCache, access: Access): CachedDoc | undefined {
  const [doc] = docs;
  if (!doc || docs.length > 1) return undefined;
  return docCache
    .entries()
    .find(
      (entry) =>
        entry.meta.title === doc.meta.title &&
        entry.row.path !== doc.path &&
        !entry.row.removedBy &&
        !entry.meta.outdated &&
        access.sees(entry) &&
        sharesWording([entry], docs),
    );
}

function sharesWording(earlier: { text?: string }[], docs: { text?: string }[]): boolean {
  const [was, now] = [wordPairsIn(earlier), wordPairsIn(docs)];
  return 2 * [...now].filter((pair) => was.has(pair)).length > Math.min(was.size, now.size);
}

/** Pairs, because any two docs of a team share most of their single words. */
function wordPairsIn(docs: { text?: string }[]): Set<string> {
  let all = "";
  for (const { text = "" } of docs) if (all.length < COMPARED) all += `${text.slice(0, COMPARED)}\n`;
  const words = all.toLowerCase().match(/\p{L}+/gu) ?? [];
  return new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
}
