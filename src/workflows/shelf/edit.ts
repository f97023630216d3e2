import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type DocRow, docAt, versionText } from "../../../db/docs.js";
import { changeShelf } from "../../../db/shelves.js";
import type { Doc } from "../../docs/doc.js";
import { decodeText, encodeLike } from "../../docs/encoding.js";
import { isWritable } from "../../docs/file-kinds.js";
import { parseDoc } from "../../docs/parse.js";
import type { DocEdit, EditOutcome } from "./docs.js";
import { FOLDER, type ShelfParts, UPLOADS } from "./parts.js";
import { replaceFile } from "./replace-file.js";
import { digest, verified, withStandingOf } from "./standing.js";
import { storeWithin } from "./store.js";

/** Why a doc's text cannot be changed from here, if it cannot. */
export function whyUnwritable(parts: ShelfParts, row: DocRow): string | undefined {
  const server = parts.serverDocs(row.workspace);
  if (row.source === UPLOADS) return undefined;
  if (row.source !== FOLDER) {
    const label = server.connectors.find(({ name }) => name === row.source)?.label;
    return label
      ? `It is synced from ${label}, and edited only there.`
      : "It is edited only where it was written.";
  }
  if (!server.folder) return "It came from a docs folder that is no longer connected.";
  return isWritable(row.path)
    ? undefined
    : "SureSend writes only Markdown and text files. Edit the original.";
}

/** `handOver` takes the edit of a file to the one process that writes the folder. */
export async function editDoc(
  parts: ShelfParts,
  edit: DocEdit,
  handOver: (edit: DocEdit) => Promise<EditOutcome>,
): Promise<EditOutcome> {
  const row = await docAt(parts.db, edit.workspace, edit.path);
  if (!isAsSeen(row, edit)) return { state: "changed" };
  const cause = whyUnwritable(parts, row);
  if (cause) return { state: "unwritable", cause, url: row.meta.url };
  const doc = await editedDoc(parts, row, edit);
  return row.source === FOLDER ? handOver(edit) : save(parts, edit, doc, row.fingerprint);
}

/** Writes the file, then stores the version. Run again after a crash between the two, it finishes the work. */
export async function editFile(parts: ShelfParts, folder: string, edit: DocEdit): Promise<EditOutcome> {
  const row = await docAt(parts.db, edit.workspace, edit.path);
  if (!isAsSeen(row, edit)) return { state: "changed" };
  const unwritable = (cause: string): EditOutcome => ({ state: "unwritable", cause, url: row.meta.url });
  const doc = parseDoc(row.path, edit.text);
  const file = join(folder, row.path);
  let bytes: Uint8Array | undefined;
  try {
    const present = await readFile(file);
    const written = decodeText(present) === edit.text;
    if (!written && digest(present) !== row.fingerprint) return { state: "changed" };
    bytes = written ? present : encodeLike(present, edit.text);
    if (!bytes) return unwritable("The file's encoding cannot hold the new text. Save it as UTF-8.");
    if (!written && !(await replaceFile(file, present, bytes))) return { state: "changed" };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? { state: "changed" } : unwritable(`SureSend cannot write its file (${code}).`);
  }
  return save(parts, edit, doc, digest(bytes));
}

function isAsSeen(row: DocRow | undefined, edit: DocEdit): row is DocRow {
  return row?.hash === edit.hash && !row.gone && !row.unreadable && !row.removedBy;
}

/** Metadata that did not come from the text, such as a sheet's columns, stays as it is. */
async function editedDoc(parts: ShelfParts, row: DocRow, edit: DocEdit): Promise<Doc> {
  const doc = parseDoc(row.path, edit.text);
  const was = parseDoc(
    row.path,
    (await versionText(parts.db, row.workspace, row.path, edit.hash)) ?? "",
  ).meta;
  const keys = Object.keys({ ...was, ...doc.meta }) as (keyof typeof was)[];
  const changed = keys.filter((key) => !isDeepStrictEqual(was[key], doc.meta[key]));
  return { ...doc, meta: { ...row.meta, ...Object.fromEntries(changed.map((key) => [key, doc.meta[key]])) } };
}

function save(parts: ShelfParts, edit: DocEdit, doc: Doc, fingerprint: string): Promise<EditOutcome> {
  const { workspace, by, standing } = edit;
  return changeShelf<EditOutcome>(parts.db, workspace, async (tx, revision) => {
    const row = await docAt(tx, workspace, edit.path);
    if (row?.hash !== edit.hash) return { state: "changed" };
    const adjust = (next: DocRow): DocRow => {
      if (standing === "keep") return withStandingOf(next, row.bodyHash);
      return standing === "verified" ? verified(next, parts.now()) : next;
    };
    const originals = [{ origin: row.origin, fingerprint, docs: [doc], unreadable: [] }];
    await storeWithin(parts, tx, revision, {
      workspace,
      source: row.source,
      originals,
      by,
      adjust,
      partial: true,
    });
    return { state: "saved", hash: doc.hash };
  });
}
