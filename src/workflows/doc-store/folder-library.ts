import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { UnreadableDoc } from "../../docs/doc.js";
import { listDocFiles, readFolder } from "../../docs/folder.js";
import { Library } from "../../docs/library.js";
import { mayFillPages } from "../../docs/templates/site-files.js";
import { InputError } from "../../engine/input-error.js";

export type OnUnreadable = (doc: Pick<UnreadableDoc, "path" | "cause">) => void;

/** Gives a folder's docs as they are at each call. They are read again only when a file has changed. */
export function folderLibrary(
  dir: string,
  onUnreadable?: OnUnreadable,
  docsUrl?: string,
): () => Promise<Library> {
  let kept: { state: string; library: Promise<Library> } | undefined;
  return async () => {
    const state = await stateOf(dir);
    if (kept?.state !== state) {
      const library = load(dir, onUnreadable, docsUrl).catch((error: unknown) => {
        kept = undefined;
        throw error;
      });
      kept = { state, library };
    }
    return kept.library;
  };
}

async function stateOf(dir: string): Promise<string> {
  const listing = await listDocFiles(dir);
  const { unreadable } = listing;
  const paths = [...listing.paths, ...listing.others.filter(mayFillPages)];
  const files = await Promise.all(paths.map((path) => stat(join(dir, path)).catch(() => undefined)));
  // The change time also moves when a copy keeps the modification time.
  return JSON.stringify([paths, unreadable, files.map((file) => [file?.size, file?.mtimeMs, file?.ctimeMs])]);
}

async function load(dir: string, onUnreadable?: OnUnreadable, docsUrl?: string): Promise<Library> {
  const { docs, unreadable } = await readFolder(dir);
  if (docs.length + unreadable.length === 0) {
    throw new InputError(
      "NO_DOCS",
      `The docs folder ${dir} holds no docs. Give the folder that holds yours.`,
    );
  }
  for (const { path, cause } of unreadable) onUnreadable?.({ path, cause });
  return Object.assign(new Library(docs, unreadable), { docsUrl });
}
