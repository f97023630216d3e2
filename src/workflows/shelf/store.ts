import { dirname } from "node:path/posix";
import type { Db } from "../../../db/database.js";
import { countDocs, type DocRow, docsAt, docsFrom, saveDocs, saveVersions } from "../../../db/docs.js";
import { changeShelf } from "../../../db/shelves.js";
import type { Doc, UnreadableDoc } from "../../docs/doc.js";
import { MAX_DOCS, tooManyDocs } from "../../docs/limits.js";
import { announceAudience, hasNewAudience } from "./new-audiences.js";
import { announceVersions } from "./new-versions.js";
import { giveWay } from "./pacing.js";
import type { ShelfParts } from "./parts.js";
import { metaOf, type Standing, standingAfter } from "./standing.js";
import { storable } from "./storable.js";

/** A file, page or message, and all that was read from it. With nothing in it, its docs are gone. */
export interface Original {
  origin: string;
  fingerprint: string;
  section?: string;
  docs: Doc[];
  unreadable: UnreadableDoc[];
}

export interface Delivery {
  workspace: string;
  source: string;
  originals: Original[];
  by?: string;
  /** The originals are given in part, so docs that they lack are not gone. */
  partial?: boolean;
  /** The path that a doc had before it was renamed, so that it keeps what was set in Slack. */
  formerPath?(doc: Doc): string | undefined;
  /** A last word on each row, before anyone can see it. */
  adjust?(row: DocRow, before: DocRow | undefined): DocRow;
}

export function vanished(origin: string): Original {
  return { origin, fingerprint: "", docs: [], unreadable: [] };
}

/** Stores them all or none. Gives the paths that have newly become unreadable. */
export function store(parts: ShelfParts, delivery: Delivery): Promise<string[]> {
  return changeShelf(parts.db, delivery.workspace, (tx, revision) =>
    storeWithin(parts, tx, revision, delivery),
  );
}

export async function storeWithin(
  parts: ShelfParts,
  tx: Db,
  revision: number,
  delivery: Delivery,
): Promise<string[]> {
  const { workspace, source, by = null, formerPath, adjust = (row) => row } = delivery;
  const originals = delivery.originals.map(storable);
  const docs = originals.flatMap((original) => original.docs);
  const unreadable = originals.flatMap((original) => original.unreadable);
  const formerPaths = new Map(docs.map((doc) => [doc.path, formerPath?.(doc) ?? doc.path]));
  const paths = new Set([
    ...formerPaths.keys(),
    ...formerPaths.values(),
    ...unreadable.map(({ path }) => path),
  ]);
  const held = new Map((await docsAt(tx, workspace, [...paths])).map((row) => [row.path, row]));
  const origins = delivery.partial ? [] : originals.map(({ origin }) => origin);
  const earlier = (await docsFrom(tx, workspace, source, origins)).filter((row) => !row.gone);

  const now = parts.now();
  const rows = new Map<string, DocRow>();
  for (const row of earlier) {
    held.set(row.path, row);
    rows.set(row.path, { ...row, gone: true, revision });
  }
  for (const { origin, fingerprint, section = null, ...read } of originals) {
    const put = (path: string, before: DocRow | undefined, state: State): void => {
      const place = { workspace, path, source, origin, fingerprint, section, gone: false, revision };
      const same = before?.hash === state.hash;
      const change = { changedAt: same ? before.changedAt : now, changedBy: same ? before.changedBy : by };
      const row = { ...place, ...state, ...change, removedBy: before?.removedBy ?? null };
      // A doc that moves into a restricted section takes that section's audience.
      if (section && before?.section !== section) row.setInSlack = withoutAudience(row);
      rows.set(path, adjust(row, before));
    };
    for (const doc of read.docs) {
      await giveWay();
      const before = held.get(formerPaths.get(doc.path) ?? doc.path);
      put(doc.path, before, {
        ...standingAfter(before, doc),
        hash: doc.hash,
        unreadable: null,
        unreadableText: null,
      });
    }
    for (const doc of read.unreadable) {
      // The docs inside a zip that has become unreadable keep their last text, for search to match.
      const inside = earlier.filter((row) => row.origin === origin && row.path.startsWith(`${doc.path}/`));
      for (const path of [doc.path, ...inside.map((row) => row.path)]) {
        if (rows.get(path)?.gone !== false) put(path, held.get(path), unreadableState(held.get(path), doc));
      }
    }
  }

  for (const { path } of unreadable) {
    const [part, whole] = [rows.get(path), rows.get(dirname(path))];
    if (part && whole && !whole.gone) rows.set(path, asPartOf(whole, part));
  }

  const saved = [...rows.values()];
  const growth = saved.reduce((sum, row) => sum + places(row) - places(held.get(row.path)), 0);
  if (growth > 0 && (await countDocs(tx, workspace)) + growth > MAX_DOCS) {
    throw tooManyDocs("With these, the workspace");
  }
  await saveDocs(tx, saved);
  const fresh = docs.filter((doc) => held.get(doc.path)?.hash !== doc.hash);
  await saveVersions(
    tx,
    fresh.map(({ path, hash, text }) => ({ workspace, path, hash, text, savedAt: now, savedBy: by })),
  );
  await announceVersions(parts, tx, saved, held);
  if (saved.some((row) => hasNewAudience(row, held.get(row.path))))
    await announceAudience(parts, workspace, tx);
  return unreadable.filter(({ path, cause }) => held.get(path)?.unreadable !== cause).map(({ path }) => path);
}

/** The unreadable pages of a readable doc have a row of their own, which must be as hidden as the doc. */
export function asPartOf(whole: DocRow, part: DocRow): DocRow {
  const { audience, owner } = metaOf(whole);
  return { ...part, setInSlack: { audience, owner }, removedBy: whole.removedBy ?? part.removedBy };
}

type State = Standing & Pick<DocRow, "hash" | "unreadable" | "unreadableText">;

/** How many places it takes under the limit of docs. */
function places(row: DocRow | undefined): number {
  return row && !row.gone && !row.removedBy ? 1 : 0;
}

function withoutAudience({ setInSlack: { audience: _, ...rest } }: Standing): Standing["setInSlack"] {
  return rest;
}

/** It keeps its last text and standing, and stays as restricted as it was. */
function unreadableState(
  before: DocRow | undefined,
  { path, cause, lastText, audience }: UnreadableDoc,
): State {
  const title = path.slice(path.lastIndexOf("/") + 1);
  const meta = before?.meta ?? { title, kind: "policy", ownerActive: true, outdated: false, audience };
  return {
    hash: before?.hash ?? null,
    bodyHash: before?.bodyHash ?? null,
    verifiedHash: before?.verifiedHash ?? null,
    meta: meta.audience.length > 0 ? meta : { ...meta, audience },
    setInSlack: before?.setInSlack ?? {},
    unreadable: cause,
    unreadableText: lastText ?? null,
  };
}
