import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../engine/input-error.js";
import { ID_LENGTH } from "../workflows/audit/contradictions.js";

/** Its leading dot keeps it from being read as a doc. */
export const DISMISSED_FILE = ".suresend-dismissed";

const ID = new RegExp(`^[\\da-f]{${ID_LENGTH}}$`);

/** The ids of dismissed findings, from the file that was `named`, or else the docs folder's own if it has one. */
export async function readDismissed(docs: string, named?: string): Promise<Set<string>> {
  const file = named ?? join(docs, DISMISSED_FILE);
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (!named && (error.code === "ENOENT" || error.code === "ENOTDIR")) return "";
    throw new InputError("BAD_DISMISSED", `Could not read ${file} (${error.code}). Check its path.`);
  });
  const ids = text.split("\n").map((line) => line.replace(/#.*/s, "").trim().toLowerCase());
  const bad = ids.findIndex((id) => id && !ID.test(id));
  if (bad >= 0)
    throw new InputError(
      "BAD_DISMISSED",
      `Line ${bad + 1} of ${file} is not a finding's id. Write one id on each line, and any reason after a #.`,
    );
  return new Set(ids.filter(Boolean));
}
