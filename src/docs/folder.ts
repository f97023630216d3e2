import type { Dirent } from "node:fs";
import * as fs from "node:fs/promises";
import { join, sep } from "node:path";
import { InputError } from "../engine/input-error.js";
import type { UnreadableDoc } from "./doc.js";
import { isDocFile, isIgnored, skippedAmong } from "./file-kinds.js";
import { MAX_DOCS, MAX_FILE_BYTES, TOO_BIG, tooManyDocs } from "./limits.js";
import { type ReadDocs, readFile, together } from "./read-file.js";
import { type SiteFiles, siteOf } from "./templates/site-files.js";

/**
 * Every doc under a folder, by path. An empty folder gives none.
 * @throws InputError when the folder is missing, or over the limit of docs.
 */
export async function readFolder(dir: string): Promise<ReadDocs> {
  const listing = await listDocFiles(dir);
  const site = folderSite(dir, listing);
  const all: ReadDocs[] = [{ docs: [], unreadable: listing.unreadable }];
  let count = 0;
  for (const path of listing.paths) {
    const read = await readFolderFile(dir, path, site);
    all.push(read);
    count += read.docs.length;
    if (count > MAX_DOCS) throw tooManyDocs(`The docs folder ${dir}`);
  }
  return together(all, skippedAmong(listing.others, site.used));
}

/** What the folder's pages may include. A link that leads out of the folder is not followed. */
export function folderSite(dir: string, { paths, others }: Listing): SiteFiles {
  return siteOf([...paths, ...others], async (path) => {
    const [root, file] = await Promise.all([fs.realpath(dir), fs.realpath(join(dir, path))]);
    const isInside = file.startsWith(join(root, sep));
    return isInside && (await fs.stat(file)).size <= MAX_FILE_BYTES ? fs.readFile(file) : undefined;
  });
}

/** One file of a folder. One that is too big is refused before it is read. */
export async function readFolderFile(dir: string, path: string, site?: SiteFiles): Promise<ReadDocs> {
  const file = join(dir, path);
  let bytes: Uint8Array;
  try {
    const { size } = await fs.stat(file);
    if (size > MAX_FILE_BYTES) return { docs: [], unreadable: [{ path, cause: TOO_BIG, audience: [] }] };
    bytes = await fs.readFile(file);
  } catch (error) {
    return { docs: [], unreadable: [cannotOpen(path, error)] };
  }
  return readFile(path, bytes, site);
}

/** The files under a folder, sorted, relative and with forward slashes. */
export interface Listing {
  /** Those that are docs. */
  paths: string[];
  /** The rest: partials, settings, pictures and files of unknown kinds. */
  others: string[];
  /** The sub-folders that would not open. */
  unreadable: UnreadableDoc[];
}

export async function listDocFiles(dir: string): Promise<Listing> {
  const paths: string[] = [];
  const others: string[] = [];
  const unreadable: UnreadableDoc[] = [];
  const visited = new Set<string>();
  const folders = [""];
  const linkedFolders: string[] = [];
  // Links come last, so that a folder which is also linked to keeps its own name.
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop() ?? linkedFolders.shift()) {
    let entries: Dirent[];
    try {
      const real = await fs.realpath(join(dir, folder));
      if (visited.has(real)) continue;
      visited.add(real);
      entries = await fs.readdir(real, { withFileTypes: true });
    } catch (error) {
      if (!folder) throw missingFolder(dir, error);
      unreadable.push(cannotOpen(folder, error));
      continue;
    }
    for (const entry of entries) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (isIgnored(path)) continue;
      const target = entry.isSymbolicLink() ? await fs.stat(join(dir, path)).catch(() => undefined) : entry;
      if (target?.isDirectory()) (entry.isSymbolicLink() ? linkedFolders : folders).push(path);
      else if (isDocFile(path) && (!target || target.isFile())) paths.push(path);
      else if (target?.isFile()) others.push(path);
    }
    if (paths.length > MAX_DOCS) throw tooManyDocs(`The docs folder ${dir}`);
  }
  return { paths: paths.sort(), others: others.sort(), unreadable };
}

function cannotOpen(path: string, error: unknown): UnreadableDoc {
  const { code } = error as NodeJS.ErrnoException;
  return {
    path,
    cause: `It could not be opened (${code}). Check that it exists and may be read.`,
    audience: [],
  };
}

function missingFolder(dir: string, error: unknown): InputError {
  const { code } = error as NodeJS.ErrnoException;
  const problem = { ENOENT: "does not exist", ENOTDIR: "is a file, not a folder" }[code ?? ""];
  return new InputError(
    "NO_DOCS_FOLDER",
    `The docs folder ${dir} ${problem ?? `could not be opened (${code})`}. Give the folder that holds your docs.`,
    { cause: error },
  );
}
