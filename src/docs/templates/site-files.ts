import { posix } from "node:path";
import { decodeText } from "../encoding.js";

/** The files beside a page, in its folder or zip. Nothing else can be included. */
export interface SiteFiles {
  paths: readonly string[];
  /** Those that have been asked for. */
  used: { has(path: string): boolean };
  /** Undefined for one that cannot be read as text. */
  read(path: string): Promise<string | undefined>;
}

export const NO_FILES: SiteFiles = siteOf([], async () => undefined);

/** Each file is read once, however many pages include it. */
export function siteOf(
  paths: string[],
  bytesOf: (path: string) => Promise<Uint8Array | undefined>,
): SiteFiles {
  const texts = new Map<string, string | undefined>();
  return {
    paths,
    used: texts,
    async read(path) {
      if (!texts.has(path)) {
        const bytes = await bytesOf(path).catch(() => undefined);
        const text = bytes && decodeText(bytes);
        texts.set(path, text?.includes("\0") ? undefined : text);
      }
      return texts.get(path);
    },
  };
}

const EXTENSIONS = /(?:\.(?:html?|md|markdown|mdx|mdoc|markerb|erb|liquid|txt))+$/i;
const PARTIAL =
  /(?:^|\/)(?:_includes|_partials|_snippets|_layouts|layouts\/(?:partials|shortcodes)|\.gitbook)\/|(?:^|\/)_(?!index\.)[^/]*\.(?:erb|markerb|mdx|mdoc|liquid)$/i;
const MAY_BE_PARTIAL =
  /(?:^|\/)(?:includes?|partials?|snippets?|shared|reusables?|shortcodes)\/|(?:^|\/)_(?!index\.)[^/]*$/i;

/** Whether a file is, by its name, only ever a part of other pages. */
export function isPartial(path: string): boolean {
  return PARTIAL.test(path);
}

/** Whether a file is no page of its own once another includes it. */
export function mayBePartial(path: string): boolean {
  return isPartial(path) || MAY_BE_PARTIAL.test(path);
}

/** Whether pages could take a partial or a variable from a file. */
export function mayFillPages(path: string): boolean {
  return EXTENSIONS.test(path) || /\.(?:ya?ml|json|toml)$/.test(path);
}

/** Generators let an include leave out the extension and the underscore. */
function stemOf(path: string): string {
  return path.replace(EXTENSIONS, "").replace(/(^|\/)_(?=[^/]*$)/, "$1");
}

const indexes = new WeakMap<SiteFiles, Map<string, string[]>>();

function filesNamed(files: SiteFiles, name: string): string[] {
  let index = indexes.get(files);
  if (!index) {
    index = new Map();
    for (const path of files.paths) {
      const key = posix.basename(stemOf(path));
      if (!index.get(key)?.push(path)) index.set(key, [path]);
    }
    indexes.set(files, index);
  }
  return index.get(posix.basename(stemOf(name))) ?? [];
}

/** The file that `name` means in the page `from`: beside it, from a folder above it, or among the partials. */
export function findPartial(files: SiteFiles, name: string, from: string): string | undefined {
  const named = filesNamed(files, name).filter((path) => path !== from && EXTENSIONS.test(path));
  const beside = posix.join(posix.dirname(from), name);
  const at = (place: string): string | undefined =>
    named.find((path) => path === place) ??
    named.find((path) => stemOf(path) === stemOf(place) && mayBePartial(path));
  if (/^\.{1,2}\//.test(name)) return at(beside);
  const stem = `/${stemOf(name.replace(/^(?:@site|[@~])?\//, ""))}`;
  // The folder may be the site's root, or lie above or below it.
  const partials = named.filter(
    (path) =>
      mayBePartial(path) &&
      (`/${stemOf(path)}`.endsWith(stem) || (path.includes("/") && stem.endsWith(`/${stemOf(path)}`))),
  );
  return nearest(partials, from) ?? at(beside) ?? at(name.replace(/^\//, ""));
}

/** The settings or data file at one of these places, in the page's folder or one above it. */
export function findAbove(files: SiteFiles, places: string[], from: string): string | undefined {
  for (let folder = posix.dirname(from); ; folder = posix.dirname(folder)) {
    const found = places
      .map((place) => posix.join(folder, place))
      .find((path) => filesNamed(files, path).includes(path));
    if (found || folder === posix.dirname(folder)) return found;
  }
}

/** Undefined when two are equally near, as a guess could put another page's rule in this one. */
function nearest(paths: string[], from: string): string | undefined {
  const steps = from.split("/");
  const shared = (path: string): number => path.split("/").findIndex((step, at) => step !== steps[at]);
  const [best, next] = [...paths].sort((a, b) => shared(b) - shared(a));
  return best && next && shared(best) === shared(next) ? undefined : best;
}
