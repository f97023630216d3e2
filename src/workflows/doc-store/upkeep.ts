import { workspacesWithDocs } from "../../../db/doc-stores.js";
import { pruneVersions } from "../../../db/doc-versions.js";
import { dropLapsedAnnouncements } from "./announcements.js";
import type { DocStoreDeps } from "./dependencies.js";
import { noteDepartedOwners } from "./owners.js";
import { rereadUploads } from "./reread-uploads.js";

/** Only a restart can bring new rules for reading, so once is enough. */
const hasReread = new WeakSet<DocStoreDeps>();

/** Catches what changes with time alone, or without an event from Slack. It builds no idle workspace's index. */
export async function runUpkeep(deps: DocStoreDeps): Promise<void> {
  for (const workspace of await workspacesWithDocs(deps.db)) {
    await noteDepartedOwners(deps, workspace);
    await dropLapsedAnnouncements(deps, workspace);
    if (!hasReread.has(deps)) await rereadUploads(deps, workspace);
    await pruneVersions(deps.db, workspace, deps.now());
  }
  hasReread.add(deps);
}
