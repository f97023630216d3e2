import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { sourcesOf } from "../../../db/doc-sources.js";
import { countDocs } from "../../../db/docs.js";
import { openForCommand } from "../../../db/open-for-command.js";
import { listWorkspaces, type WorkspaceRow } from "../../../db/workspaces.js";
import { readFolder } from "../../docs/folder.js";
import { leftOutLines, skippedLines } from "../../docs/omissions.js";
import { type StorageSettings, storageOf } from "../../settings/storage.js";
import { type Diagnosis, failedBy } from "./diagnosis.js";

const MOST_NAMED = 20;

/** What the database was found to hold. */
export interface Stored {
  workspaces: WorkspaceRow[];
  docs: number;
  failedSyncs: string[];
}

export async function diagnoseDatabase(
  storage: StorageSettings,
): Promise<{ diagnosis: Diagnosis; stored?: Stored }> {
  const { databaseUrl, dataFolder } = storage;
  const subject = "Database";
  try {
    if (!databaseUrl) requireWritable(dataFolder);
    if (!databaseUrl && !existsSync(join(dataFolder, "database"))) {
      const text = `The embedded database will be made in ${dataFolder} at the first start.`;
      return {
        diagnosis: { subject, state: "ok", text },
        stored: { workspaces: [], docs: 0, failedSyncs: [] },
      };
    }
    const stored = await readStored(storage);
    const text = databaseUrl
      ? "PostgreSQL answers, and its tables are up to date."
      : `Embedded, in ${dataFolder}.`;
    return { diagnosis: { subject, state: "ok", text }, stored };
  } catch (error) {
    const advice = databaseUrl
      ? "Check DATABASE_URL, and that its user may create tables and schemas."
      : `Set SURESEND_DATA to a folder that this user may write to, in place of ${dataFolder}.`;
    return { diagnosis: failedBy(subject, error, advice) };
  }
}

export async function diagnoseDocs(
  folder: string | undefined,
  stored: Stored | undefined,
  isTryOut: boolean,
): Promise<Diagnosis[]> {
  const subject = "Docs";
  if (!folder) {
    if (isTryOut)
      return [{ subject, state: "ok", text: "SURESEND_DOCS is not set, so the try-out uses the examples." }];
    if (stored?.docs)
      return [{ subject, state: "ok", text: `${stored.docs} in the database, and no docs folder.` }];
    const text =
      "None found yet. Set SURESEND_DOCS to a folder, add docs in App Home, or connect a help centre.";
    return [{ subject, state: "note", text }];
  }
  try {
    const { docs, unreadable, skipped = [] } = await readFolder(folder);
    const count: Diagnosis =
      docs.length > 0
        ? { subject, state: "ok", text: `${docs.length} read in ${folder}.` }
        : {
            subject,
            state: "failed",
            text: `${folder} holds no readable docs. Add some, or change SURESEND_DOCS.`,
          };
    const problems = unreadable.slice(0, MOST_NAMED).map(({ path, cause }) => `${path}: ${cause}`);
    if (unreadable.length > MOST_NAMED)
      problems.push(`${unreadable.length - MOST_NAMED} more could not be read.`);
    const leftOut = leftOutLines(docs);
    if (leftOut.length > 0) leftOut.push("To see all of a doc's, run suresend read PATH.");
    // A doc must not be able to send the terminal its own escape codes.
    const notes = [skippedLines(skipped), leftOut]
      .map((lines) => lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n"))
      .filter(Boolean);
    return [
      count,
      ...problems.map((text): Diagnosis => ({ subject, state: "failed", text })),
      ...notes.map((text): Diagnosis => ({ subject, state: "note", text })),
    ];
  } catch (error) {
    return [failedBy(subject, error, "Check SURESEND_DOCS.")];
  }
}

async function readStored(storage: StorageSettings): Promise<Stored> {
  const { db, close } = await openForCommand(storageOf(storage));
  try {
    const stored: Stored = { workspaces: await listWorkspaces(db), docs: 0, failedSyncs: [] };
    for (const { workspace } of stored.workspaces) {
      stored.docs += await countDocs(db, workspace);
      for (const { name, failure } of await sourcesOf(db, workspace)) {
        if (failure) stored.failedSyncs.push(`The last sync of ${name} failed: ${failure}`);
      }
    }
    return stored;
  } finally {
    await close();
  }
}

/** The folder, or the nearest one above it that exists. Nothing is created. */
function requireWritable(folder: string): void {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory()) throw Object.assign(new Error("Not a folder"), { code: "ENOTDIR" });
  accessSync(nearest, constants.W_OK);
}
