import { byPath } from "../../docs/by-path.js";
import type { Passage } from "../../docs/doc.js";
import { bodyStart } from "../../docs/front-matter.js";
import type { DocMeta } from "../../engine/doc-meta.js";
import { weaknessOf } from "../../engine/weigh.js";
import { fold } from "../../engine/words.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { type Access, noSuchDoc } from "./access.js";
import type { DocStoreDeps } from "./dependencies.js";
import type { CachedDoc, DocCache } from "./doc-cache.js";
import { fileOf } from "./doc-names.js";
import { whyUnwritable } from "./edit.js";
import { ANNOUNCEMENTS } from "./server-docs.js";
import { lapsesAt } from "./source-settings.js";

export type DocState =
  | { is: "removed" | "outdated" | "inUse" }
  | { is: "unreadable" | "weakened"; why: string }
  | { is: "announcement"; lapses: Date }
  | { is: "verified"; on?: string };

/** A doc as one person may see it. */
export interface DocListing {
  path: string;
  /** Absent when it has none that people would know. */
  file?: string;
  hash?: string;
  meta: DocMeta;
  state: DocState;
  source: string;
  isAnnouncement: boolean;
  mayEdit: boolean;
}

export interface OpenedDoc extends DocListing {
  /** Its words are `text` from `bodyStart` on. */
  text?: string;
  bodyStart: number;
  passages: Passage[];
  changedAt: Date;
  changedBy?: string;
  whyUnwritable?: string;
}

export const DOC_FILTERS = ["all", "attention", "mine", "removed"] as const;
export type DocFilter = (typeof DOC_FILTERS)[number];

export function stateOf({ row, meta }: CachedDoc, at: Date): DocState {
  if (row.removedBy) return { is: "removed" };
  if (row.unreadable) return { is: "unreadable", why: row.unreadable };
  if (meta.outdated) return { is: "outdated" };
  if (row.source === ANNOUNCEMENTS) return { is: "announcement", lapses: new Date(lapsesAt(row)) };
  const why = weaknessOf(meta, at);
  if (why) return { is: "weakened", why };
  if (!meta.verified) return { is: "inUse" };
  return { is: "verified", on: meta.verified === true ? undefined : meta.verified };
}

export function needsAttention(entry: CachedDoc, at: Date): boolean {
  return ["unreadable", "weakened"].includes(stateOf(entry, at).is);
}

export function isReadInPart({ row, meta }: CachedDoc): boolean {
  return !row.unreadable && !meta.outdated && Boolean(meta.leftOut?.length);
}

export function listingOf(docCache: DocCache, access: Access, entry: CachedDoc, at: Date): DocListing {
  const { row, meta } = entry;
  return {
    path: row.path,
    file: fileOf(row),
    hash: row.hash ?? undefined,
    meta,
    state: stateOf(entry, at),
    source: docCache.sourceSettings.sources.find(({ name }) => name === row.source)?.label ?? row.source,
    isAnnouncement: row.source === ANNOUNCEMENTS,
    mayEdit: access.edits(entry),
  };
}

const TITLE_ORDER = new Intl.Collator("en", { numeric: true, ignorePunctuation: true });

/** The closest matches first, then by title. */
export async function findDocs(
  docCache: DocCache,
  access: Access,
  { search, filter, at }: { search: string; filter: DocFilter; at: Date },
): Promise<CachedDoc[]> {
  const found: { entry: CachedDoc; rank: number }[] = [];
  for (const entry of docCache.entries()) {
    if (!access.sees(entry) || !!entry.row.removedBy !== (filter === "removed")) continue;
    if (filter === "mine" && !access.owns(entry)) continue;
    if (filter === "attention" && !needsAttention(entry, at) && !isReadInPart(entry)) continue;
    if (search) await yieldToEventLoop();
    const rank = search ? rankOf(entry, access.ownerNames(entry), search) : 0;
    if (rank !== undefined) found.push({ entry, rank });
  }
  found.sort(
    (a, b) =>
      a.rank - b.rank ||
      TITLE_ORDER.compare(a.entry.meta.title, b.entry.meta.title) ||
      byPath(a.entry.row, b.entry.row),
  );
  return found.map(({ entry }) => entry);
}

/** Undefined unless every word is in the title, the file or address, the owner or the text. */
function rankOf({ row, meta, text = "" }: CachedDoc, owner: string[], search: string): number | undefined {
  const name = fold([meta.title, fileOf(row) ?? meta.url, ...owner].join(" "));
  const words = search.toLowerCase().split(/\s+/);
  const rest = words.filter((word) => !fold(word) || !name.includes(fold(word)));
  if (rest.length === 0) return name.startsWith(fold(search)) ? 0 : 1;
  const lowered = text.toLowerCase();
  return rest.every((word) => lowered.includes(word)) ? 2 : undefined;
}

export async function openDoc(deps: DocStoreDeps, access: Access, path: string): Promise<OpenedDoc> {
  const docCache = await deps.docCache(access.person.workspace);
  const entry = docCache.entry(path);
  if (!entry || !access.sees(entry)) throw noSuchDoc();
  return {
    ...listingOf(docCache, access, entry, deps.now()),
    text: entry.text,
    bodyStart: bodyStart(entry.text ?? ""),
    passages: docCache.library.passagesOf(path),
    changedAt: entry.row.changedAt,
    changedBy: entry.row.changedBy ?? undefined,
    whyUnwritable: whyUnwritable(deps, entry.row),
  };
}
