import type { Db } from "../../../db/database.js";
import { type DocRow, docAt, saveDocs, versionText } from "../../../db/docs.js";
import { changeShelf } from "../../../db/shelves.js";
import type { Doc } from "../../docs/doc.js";
import { metaIn } from "./circumstances.js";
import type { NewVersion } from "./docs.js";
import type { ShelfParts } from "./parts.js";
import { bodyHashOf, metaOf, withStandingOf } from "./standing.js";

interface VersionsJob {
  workspace: string;
  changes: { path: string; from: string; to: string; by?: string; wasUpdated?: string }[];
}

/** Adds the listeners' jobs in the transaction that saves the versions, so that none is missed. */
export async function announceVersions(
  parts: ShelfParts,
  tx: Db,
  rows: DocRow[],
  before: Map<string, DocRow>,
): Promise<void> {
  const changes = rows.flatMap(({ path, hash, changedBy }) => {
    const earlier = before.get(path);
    if (!hash || !earlier?.hash || earlier.hash === hash) return [];
    return [
      { path, from: earlier.hash, to: hash, by: changedBy ?? undefined, wasUpdated: metaOf(earlier).updated },
    ];
  });
  const workspace = rows[0]?.workspace;
  if (!workspace || changes.length === 0) return;
  for (const name of parts.versionJobs)
    await parts.jobs.add<VersionsJob>(name, { workspace, changes }, { tx });
}

export function onNewVersion(
  parts: ShelfParts,
  name: string,
  handler: (change: NewVersion) => Promise<void>,
): void {
  const job = `docs.changed.${name}`;
  parts.versionJobs.push(job);
  parts.jobs.work<VersionsJob>(job, async ({ workspace, changes }) => {
    for (const { path, from, to, by, wasUpdated } of changes) {
      const before = await storedVersion(parts, workspace, path, from);
      const after = await storedVersion(parts, workspace, path, to);
      if (!before || !after) continue;
      before.meta.updated = wasUpdated;
      await handler({ workspace, path, before, after, by });
    }
  });
}

export async function storedVersion(
  parts: ShelfParts,
  workspace: string,
  path: string,
  hash: string,
): Promise<Doc | undefined> {
  const { circumstances } = await parts.catalogue(workspace);
  const row = await docAt(parts.db, workspace, path);
  const meta = row && metaIn(circumstances, row);
  const text = await versionText(parts.db, workspace, path, hash);
  return meta && text !== undefined ? { path, hash, text, meta } : undefined;
}

export async function keepStanding(parts: ShelfParts, change: NewVersion): Promise<void> {
  const { workspace, path, before, after } = change;
  await changeShelf(parts.db, workspace, async (tx, revision) => {
    const row = await docAt(tx, workspace, path);
    if (row?.hash !== after.hash) return;
    // The source dates the pasting as an update, which would count as an edit after verification.
    const setInSlack = { ...row.setInSlack, updated: before.meta.updated ?? null };
    await saveDocs(tx, [{ ...withStandingOf(row, bodyHashOf(before.text)), setInSlack, revision }]);
  });
}
