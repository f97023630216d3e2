import { isPartial } from "./templates/site-files.js";

export type Format = "text" | "html" | "docx" | "pdf" | "csv" | "xlsx" | "zip" | "unsupported";

const EXTENSIONS: Record<Format, string> = {
  text: "md markdown mdown mdx mdoc markerb erb liquid txt text",
  html: "html htm xhtml",
  docx: "docx",
  pdf: "pdf",
  csv: "csv tsv",
  xlsx: "xlsx xlsm",
  zip: "zip",
  // Docs to their authors, so they are named as unreadable rather than passed over.
  unsupported: "doc xls ppt pptx odt ods odp rtf pages numbers gdoc gsheet epub mht mhtml rst adoc 7z rar",
};
const FORMATS = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, list]) =>
    list.split(" ").map((end) => [end, format as Format]),
  ),
);

/** Undefined for what is no doc, such as an image. */
export function formatOf(path: string): Format | undefined {
  return FORMATS.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

/** Dot files, Word's lock files, and the folders that archivers and package managers add. */
export function isHidden(path: string): boolean {
  return /(?:^|\/)(?:\.|~\$|(?:__MACOSX|node_modules)(?:\/|$))/.test(path);
}

/** Hidden, and not GitBook's folder of partials and variables either. */
export function isIgnored(path: string): boolean {
  return isHidden(path.replace(/(^|\/)\.gitbook(?=\/|$)/, "$1gitbook"));
}

export function isDocFile(path: string): boolean {
  return formatOf(path) !== undefined && !isHidden(path) && !isPartial(path);
}

const NO_TEXT =
  /\.(?:png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?|heic|psd|mp[34]|mov|webm|wav|ogg|woff2?|[ot]tf|eot|css|scss|map|lock)$|(?:^|\/)(?:thumbs\.db|desktop\.ini)$/i;

/** Of the files that are no docs, those that may hold text which nobody reads; any that look like pages first. */
export function skippedAmong(others: string[], used: { has(path: string): boolean }): string[] {
  const rank = (path: string): number =>
    /\.(?:[cm]?[jt]sx?|jsonl?|ya?ml|toml)$/.test(path) ? 2 : Number(isPartial(path));
  return others
    .filter((path) => !NO_TEXT.test(path) && !isHidden(path) && !used.has(path))
    .sort((a, b) => rank(a) - rank(b));
}

/** Whether the doc's text is the file's own, so that a fix can be written back to it. */
export function isWritable(path: string): boolean {
  return formatOf(path) === "text" && !/\.zip\//i.test(path);
}
