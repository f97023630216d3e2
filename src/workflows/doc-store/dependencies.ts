import type { Db } from "../../../db/database.js";
import type { Admins, Directory, Jobs, Log } from "../ports.js";
import type { DocCache } from "./doc-cache.js";
import type { ReadingDeps } from "./server-docs.js";
import type { SourcesBehind } from "./sources-behind.js";

/** Without the folder that keeps an upload's path apart from others, which means nothing to people. */
export function shownPath(path: string): string {
  return path.replace(/^uploads\/[0-9a-f]{8}\//, "");
}

export interface DocStoreDeps extends ReadingDeps {
  log: Log;
  jobs: Jobs;
  admins: Admins;
  directory: Directory;
  behind: SourcesBehind;
  /** During a sync. Rejects once another has taken its place, so that nothing more is stored. */
  mustHoldLease?(tx: Db): Promise<void>;
  /** The workspace's docs in memory, brought up to date. */
  docCache(workspace: string): Promise<DocCache>;
  /** The jobs that want to hear of new versions. */
  versionJobs: string[];
  /** The jobs that want to hear when who may see a doc has changed. */
  audienceJobs: string[];
  /** Sends someone a direct message of literal lines. Never rejects. */
  tell(workspace: string, person: string, lines: string[]): Promise<void>;
}
