import type { DocMeta } from "../engine/doc-meta.js";
import { leftOutLine } from "./as-read.js";

const NAMED = 10;

function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Counts what was left out of docs, then names the first of it in each. Nothing when they are whole. */
export function leftOutLines(docs: { path: string; meta: Pick<DocMeta, "leftOut"> }[]): string[] {
  const partial = docs.filter(({ meta }) => meta.leftOut?.length);
  if (partial.length === 0) return [];
  const total = partial.reduce((sum, { meta }) => sum + (meta.leftOut?.length ?? 0), 0);
  const named = partial.slice(0, NAMED).map(({ path, meta: { leftOut = [] } }) => {
    const [first] = leftOut.map(leftOutLine);
    return `• ${path}: ${first}${leftOut.length > 1 ? ` (and ${leftOut.length - 1} more)` : ""}`;
  });
  return [
    `${counted(total, "thing was", "things were")} left out of ${counted(partial.length, "doc", "docs")}:`,
    ...named,
    ...(partial.length > NAMED ? [`…and ${counted(partial.length - NAMED, "more doc", "more docs")}.`] : []),
  ];
}

/** Counts and names the files that are no docs, though they may hold text. Nothing when there are none. */
export function skippedLines(paths: string[]): string[] {
  if (paths.length === 0) return [];
  const more = paths.length > NAMED ? `, and ${(paths.length - NAMED).toLocaleString("en")} more` : "";
  const lead = counted(paths.length, "file was", "files were");
  return [
    `${lead} skipped (of an unknown kind, or a partial that no page uses): ${paths.slice(0, NAMED).join(", ")}${more}.`,
  ];
}
