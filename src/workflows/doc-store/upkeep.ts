import { workspacesWithDocs } from "../../../db/doc-stores.js";
import { pruneVersions } from "../../../db/doc-versions.js";
import { dropLapsedAnnouncements } from "./announcements.js";
import type { DocStoreDeps } from "./dependencies.js";
import { noteDepartedOwners } from "./owners.js";

/** Catches what changes with time alone, or without an event from Slack. It builds no idle workspace's index. */
export async function runUpkeep(deps: DocStoreDeps): Promise<void> {
  for (const workspace of await workspacesWithDocs(deps.db)) {
    await noteDepartedOwners(deps, workspace);
    await dropLapsedAnnouncements(deps, workspace);
    await pruneVersions(deps.db, workspace, deps.now());
  }
}
