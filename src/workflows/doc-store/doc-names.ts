import type { DocRow } from "../../../db/docs.js";
import { FOLDER, UPLOADS } from "./server-docs.js";

/** The fingerprint of a doc that was typed into Slack, and so has no file. */
export const PASTED = "pasted";

/** Without the folder that keeps an upload's path apart from others, which means nothing to people. */
export function shownPath(path: string): string {
  return path.replace(/^uploads\/[0-9a-f]{8}\//, "");
}

/** Undefined for a doc that people do not know as a file, whose path is SureSend's own. */
export function fileOf({ source, path, fingerprint }: DocRow): string | undefined {
  if (source === FOLDER) return path;
  return source === UPLOADS && fingerprint !== PASTED ? shownPath(path) : undefined;
}

/** What to call a doc that cannot be read, so that someone can find its original. */
export function nameOf(row: DocRow): string {
  return fileOf(row) ?? row.meta.title;
}
