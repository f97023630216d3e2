import { workspacesWithDocs } from "../../db/shelves.js";
import { listenForAnnouncements } from "../../handlers/shelf/announcements.js";
import { directMessages } from "../../handlers/shelf/direct-messages.js";
import { slackDownloads } from "../../handlers/shelf/downloads.js";
import type { DocSource } from "../connectors/connector.js";
import { accessOf, askerOf, ownerOf } from "../workflows/shelf/access.js";
import { runUpload, UPLOAD_JOB, type UploadJob } from "../workflows/shelf/add-docs.js";
import { dropLapsedAnnouncements } from "../workflows/shelf/announcements.js";
import { Catalogue } from "../workflows/shelf/catalogue.js";
import type { Docs, EditOutcome } from "../workflows/shelf/docs.js";
import { editDoc } from "../workflows/shelf/edit.js";
import { FolderKeeper } from "../workflows/shelf/folder-keeper.js";
import { type Handover, handOver } from "../workflows/shelf/hand-over.js";
import type { SyncOutcome } from "../workflows/shelf/intake.js";
import { onNewAudience } from "../workflows/shelf/new-audiences.js";
import { keepStanding, onNewVersion, storedVersion } from "../workflows/shelf/new-versions.js";
import { hearOfAccount, noteDepartedOwners, OWNERS_JOB } from "../workflows/shelf/owners.js";
import type { ShelfParts } from "../workflows/shelf/parts.js";
import { requestDueSyncs, runSync, SYNC_JOB, type SyncJob } from "../workflows/shelf/syncs.js";
import type { Core } from "./core.js";
import { serverDocsOf } from "./stored-docs.js";

export type { Docs };

export interface WiredDocs extends Docs {
  /** For App Home, which manages the docs. */
  parts: ShelfParts;
}

const EDIT_SECONDS = 20;
const SYNC_SECONDS = 1500;

export function wireDocs(core: Core, { sources }: { sources: DocSource[] }): WiredDocs {
  const { db, log, jobs, admins, directory } = core;
  const catalogues = new Map<string, Catalogue>();
  let keeper: FolderKeeper | undefined;

  const parts: ShelfParts = {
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
    async catalogue(workspace) {
      const catalogue = catalogues.get(workspace) ?? new Catalogue(parts, workspace);
      catalogues.set(workspace, catalogue);
      await catalogue.catchUp();
      return catalogue;
    },
  };
  const toKeeper = (workspace: string): Handover => ({
    db,
    workspace,
    wake: () => void keeper?.tick(),
    signal: core.stopping,
  });

  async function syncFolder(workspace: string, afresh: boolean): Promise<SyncOutcome> {
    const outcome = await handOver<SyncOutcome>(toKeeper(workspace), { kind: "sync", afresh }, SYNC_SECONDS);
    if (!outcome) throw new Error("The process that keeps the docs folder did not answer.");
    return outcome;
  }

  const { folder, syncMinutes } = core.settings.docs;
  if (folder) {
    core.lead("docs-folder", async () => {
      if (!core.homeWorkspace) return () => {};
      const started = new FolderKeeper(parts, core.homeWorkspace, folder);
      await started.start();
      keeper = started;
      await noteDepartedOwners(parts, core.homeWorkspace);
      return () => {
        keeper = undefined;
        return started.stop();
      };
    });
  }

  async function syncWhatIsDue(): Promise<void> {
    if (core.homeWorkspace) await requestDueSyncs(parts, core.homeWorkspace, syncMinutes);
  }

  jobs.work<SyncJob>(
    SYNC_JOB,
    (job) => runSync(parts, job, () => syncFolder(job.workspace, true), core.stopping),
    {
      concurrency: 2,
      expireSeconds: 4 * SYNC_SECONDS,
    },
  );
  jobs.every("docs.schedule", "*/5 * * * *", syncWhatIsDue);
  const download = slackDownloads((workspace) => core.slackFor(workspace));
  jobs.work<UploadJob>(UPLOAD_JOB, (job) => runUpload(parts, download, job), { concurrency: 1 });
  jobs.every("docs.upkeep", "41 * * * *", async () => {
    for (const workspace of await workspacesWithDocs(db)) {
      await noteDepartedOwners(parts, workspace);
      await dropLapsedAnnouncements(parts, workspace);
    }
  });
  jobs.work<{ workspace: string }>(OWNERS_JOB, ({ workspace }) => noteDepartedOwners(parts, workspace));
  core.bolt.event("user_change", ({ event, context }) =>
    hearOfAccount(parts, core.workspaceOf(context), !!event.user.deleted),
  );
  listenForAnnouncements(core.bolt, (context) => core.workspaceOf(context), parts);
  core.onStart(async () => {
    await syncWhatIsDue();
    if (core.homeWorkspace) await parts.catalogue(core.homeWorkspace);
  });
  core.onUninstall((workspace) => catalogues.delete(workspace));

  return {
    parts,
    async open(workspace) {
      if (workspace === core.homeWorkspace) await keeper?.settle();
      return (await parts.catalogue(workspace)).library;
    },
    askerOf: (person) => askerOf(parts, person),
    ownerOf: (workspace, meta) => ownerOf(parts, workspace, meta),
    async mayEdit(person, path) {
      const entry = (await parts.catalogue(person.workspace)).entry(path);
      return !!entry && (await accessOf(parts, person)).edits(entry);
    },
    version: (workspace, path, hash) => storedVersion(parts, workspace, path, hash),
    edit: (edit) =>
      editDoc(parts, edit, async () => {
        const outcome = await handOver<EditOutcome>(
          toKeeper(edit.workspace),
          { kind: "edit", edit },
          EDIT_SECONDS,
        );
        return outcome ?? { state: "busy" };
      }),
    keepStanding: (change) => keepStanding(parts, change),
    onNewVersion: (name, handler) => onNewVersion(parts, name, handler),
    onNewAudience: (name, handler) => onNewAudience(parts, name, handler),
  };
}
