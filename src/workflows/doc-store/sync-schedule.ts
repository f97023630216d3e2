import { sourcesOf } from "../../../db/doc-sources.js";
import { accessOf } from "./access.js";
import type { DocStoreDeps } from "./dependencies.js";
import { noteDepartedOwners } from "./owners.js";
import { FOLDER } from "./server-docs.js";
import type { SyncOutcome } from "./sync-batches.js";
import { syncConnector } from "./sync-connector.js";
import { causeOf, unreadableLines } from "./unreadable.js";

export const SYNC_JOB = "docs.sync";

export interface SyncJob {
  workspace: string;
  source: string;
  /** Who asked for it, and hears when it has finished. */
  by?: string;
}

export function requestSync(deps: DocStoreDeps, job: SyncJob): Promise<void> {
  return deps.jobs.add(SYNC_JOB, job, { key: [job.workspace, job.source, job.by].join(":") });
}

export async function requestDueSyncs(
  deps: DocStoreDeps,
  workspace: string,
  everyMinutes: number,
): Promise<void> {
  const rows = await sourcesOf(deps.db, workspace);
  for (const { name } of deps.serverDocs(workspace).connectors) {
    const last = rows.find((row) => row.name === name)?.syncedAt?.getTime() ?? 0;
    if (deps.now().getTime() - last >= everyMinutes * 60_000)
      await requestSync(deps, { workspace, source: name });
  }
}

export async function runSync(
  deps: DocStoreDeps,
  { workspace, source, by }: SyncJob,
  syncFolder: () => Promise<SyncOutcome>,
  signal: AbortSignal,
): Promise<void> {
  const server = deps.serverDocs(workspace);
  const connector = server.connectors.find(({ name }) => name === source);
  if (!connector && !(source === FOLDER && server.folder)) return;
  const { failure } = connector
    ? await syncConnector(deps, workspace, connector, signal)
    : await syncFolder();
  await noteDepartedOwners(deps, workspace);
  if (!by) return;

  const label = connector?.label ?? "The docs folder";
  if (failure) {
    return deps.tell(workspace, by, [`${label} could not be synced, and nothing was removed. ${failure}`]);
  }
  const access = await accessOf(deps, await deps.directory.person(workspace, by));
  const entries = (await deps.docCache(workspace))
    .entries()
    .filter((entry) => entry.row.source === source && !entry.row.removedBy && access.sees(entry));
  const unreadable = entries.filter(({ row }) => row.unreadable);
  const used = entries.length - unreadable.length;
  await deps.tell(workspace, by, [
    `${label} is synced: ${used.toLocaleString("en")} ${used === 1 ? "doc is" : "docs are"} in use.`,
    ...(unreadable.length > 0 ? ["Could not be read:", ...unreadableLines(unreadable.map(causeOf))] : []),
  ]);
}
