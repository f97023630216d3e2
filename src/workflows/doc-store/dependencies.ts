import type { Db } from "../../../db/database.js";
import type { Site } from "../../connectors/website/site.js";
import type { Website } from "../../connectors/website/website.js";
import type { Admins, Directory, Jobs, Log } from "../ports.js";
import type { DocCache } from "./doc-cache.js";
import type { ReadingDeps } from "./server-docs.js";
import type { SourcesBehind } from "./sources-behind.js";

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
  /** A website that was entered in Slack, which may reach only public addresses. */
  addedWebsite(workspace: string, site: Site): Website;
  /** The jobs that want to hear of new versions. */
  versionJobs: string[];
  /** The jobs that want to hear when who may see a doc has changed. */
  audienceJobs: string[];
  /** Redraws someone's App Home, after a job that they started has changed what it lists. Never rejects. */
  redrawHome(workspace: string, person: string): Promise<void>;
  /** Sends someone a direct message of literal lines. Never rejects. */
  tell(workspace: string, person: string, lines: string[]): Promise<void>;
}
