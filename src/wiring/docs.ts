import { workspacesWithDocs } from "../../db/doc-stores.js";
import { listenForAnnouncements } from "../../handlers/home/announcements.js";
import { directMessages } from "../../handlers/home/direct-messages.js";
import { slackDownloads } from "../../handlers/home/downloads.js";
import type { DocSource } from "../connectors/connector.js";
import type { Core } from "../server/core.js";
import { accessOf, askerOf, ownerOf } from "../workflows/doc-store/access.js";
import { runUpload, UPLOAD_JOB, type UploadJob } from "../workflows/doc-store/add-docs.js";
import { dropLapsedAnnouncements } from "../workflows/doc-store/announcements.js";
import {
  keepStanding,
  onNewAudience,
  onNewVersion,
  storedVersion,
} from "../workflows/doc-store/change-jobs.js";
import type { DocStoreDeps } from "../workflows/doc-store/dependencies.js";
import { DocCache } from "../workflows/doc-store/doc-cache.js";
import type { DocStore, EditOutcome } from "../workflows/doc-store/doc-store.js";
import { editDoc } from "../workflows/doc-store/edit.js";
import { FolderWatcher } from "../workflows/doc-store/folder-watcher.js";
import { type Handover, handOver } from "../workflows/doc-store/hand-over.js";
import { hearOfAccount, noteDepartedOwners, OWNERS_JOB } from "../workflows/doc-store/owners.js";
import type { SyncOutcome } from "../workflows/doc-store/sync-batches.js";
import { requestDueSyncs, runSync, SYNC_JOB, type SyncJob } from "../workflows/doc-store/sync-schedule.js";
import { serverDocsOf } from "./stored-docs.js";

export type { DocStore };

export interface WiredDocs extends DocStore {
  /** For App Home, which manages the docs. */
  deps: DocStoreDeps;
}

const EDIT_SECONDS = 20;
const SYNC_SECONDS = 1500;

export function wireDocs(core: Core, { sources }: { sources: DocSource[] }): WiredDocs {
  const { db, log, jobs, admins, directory } = core;
  const docCaches = new Map<string, DocCache>();
  let watcher: FolderWatcher | undefined;

  const deps: DocStoreDeps = {
    db,
    log,
    jobs,
    admins,
    directory,
    versionJobs: [],
    audienceJobs: [],
    now: () => core.now(),
    tell: directMessages(core),
    serverDocs: (workspace) => serverDocsOf(core.settings.docs, sources, workspace === core.homeWorkspace),
    async docCache(workspace) {
      const docCache = docCaches.get(workspace) ?? new DocCache(deps, workspace);
      docCaches.set(workspace, docCache);
      await docCache.catchUp();
      return docCache;
    },
  };
  const toWatcher = (workspace: string): Handover => ({
    db,
    workspace,
    wake: () => void watcher?.tick(),
    signal: core.stopping,
  });

  async function syncFolder(workspace: string, afresh: boolean): Promise<SyncOutcome> {
    const outcome = await handOver<SyncOutcome>(toWatcher(workspace), { kind: "sync", afresh }, SYNC_SECONDS);
    if (!outcome) throw new Error("The process that keeps the docs folder did not answer.");
    return outcome;
  }

  const { folder, syncMinutes } = core.settings.docs;
  if (folder) {
    core.lead("docs-folder", async () => {
      if (!core.homeWorkspace) return () => {};
      const started = new FolderWatcher(deps, core.homeWorkspace, folder);
      await started.start();
      watcher = started;
      await noteDepartedOwners(deps, core.homeWorkspace);
      return () => {
        watcher = undefined;
        return started.stop();
      };
    });
  }

  async function syncWhatIsDue(): Promise<void> {
    if (core.homeWorkspace) await requestDueSyncs(deps, core.homeWorkspace, syncMinutes);
  }

  jobs.work<SyncJob>(
    SYNC_JOB,
    (job) => runSync(deps, job, () => syncFolder(job.workspace, true), core.stopping),
    {
      concurrency: 2,
      expireSeconds: 4 * SYNC_SECONDS,
    },
  );
  jobs.every("docs.schedule", "*/5 * * * *", syncWhatIsDue);
  const download = slackDownloads((workspace) => core.slackFor(workspace));
  jobs.work<UploadJob>(UPLOAD_JOB, (job) => runUpload(deps, download, job), { concurrency: 1 });
  jobs.every("docs.upkeep", "41 * * * *", async () => {
    for (const workspace of await workspacesWithDocs(db)) {
      await noteDepartedOwners(deps, workspace);
      await dropLapsedAnnouncements(deps, workspace);
    }
  });
  jobs.work<{ workspace: string }>(OWNERS_JOB, ({ workspace }) => noteDepartedOwners(deps, workspace));
  core.bolt.event("user_change", ({ event, context }) =>
    hearOfAccount(deps, core.workspaceOf(context), !!event.user.deleted),
  );
  listenForAnnouncements(core.bolt, (context) => core.workspaceOf(context), deps);
  core.onStart(async () => {
    await syncWhatIsDue();
    if (core.homeWorkspace) await deps.docCache(core.homeWorkspace);
  });
  core.onUninstall((workspace) => docCaches.delete(workspace));

  return {
    deps,
    async open(workspace) {
      if (workspace === core.homeWorkspace) await watcher?.settle();
      return (await deps.docCache(workspace)).library;
    },
    askerOf: (person) => askerOf(deps, person),
    ownerOf: (workspace, meta) => ownerOf(deps, workspace, meta),
    async mayEdit(person, path) {
      const entry = (await deps.docCache(person.workspace)).entry(path);
      return !!entry && (await accessOf(deps, person)).edits(entry);
    },
    version: (workspace, path, hash) => storedVersion(deps, workspace, path, hash),
    edit: (edit) =>
      editDoc(deps, edit, async () => {
        const outcome = await handOver<EditOutcome>(
          toWatcher(edit.workspace),
          { kind: "edit", edit },
          EDIT_SECONDS,
        );
        return outcome ?? { state: "busy" };
      }),
    keepStanding: (change) => keepStanding(deps, change),
    onNewVersion: (name, handler) => onNewVersion(deps, name, handler),
    onNewAudience: (name, handler) => onNewAudience(deps, name, handler),
  };
}
