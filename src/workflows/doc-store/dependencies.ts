import type { Db } from "../../../db/database.js";
import type { DocSource } from "../../connectors/connector.js";
import type { Admins, Directory, Jobs, Log } from "../ports.js";
import type { DocCache } from "./doc-cache.js";

/** The sources that SureSend has of its own. Connectors add theirs. */
export const FOLDER = "folder";
export const UPLOADS = "uploads";
export const ANNOUNCEMENTS = "announcements";

/** Without the folder that keeps an upload's path apart from others, which means nothing to people. */
export function shownPath(path: string): string {
  return path.replace(/^uploads\/[0-9a-f]{8}\//, "");
}

/** What the server's own settings give a workspace: nothing, unless it is the home workspace. */
export interface ServerDocs {
  folder?: string;
  folderOwner?: string;
  connectors: DocSource[];
  /** People's ids or e-mail addresses by group, in lower case. */
  audiences: Map<string, string[]>;
  announcementChannels: string[];
}

export interface DocStoreDeps {
  db: Db;
  log: Log;
  jobs: Jobs;
  admins: Admins;
  directory: Directory;
  serverDocs(workspace: string): ServerDocs;
  /** The workspace's docs in memory, brought up to date. */
  docCache(workspace: string): Promise<DocCache>;
  /** The jobs that want to hear of new versions. */
  versionJobs: string[];
  /** The jobs that want to hear when who may see a doc has changed. */
  audienceJobs: string[];
  /** Sends someone a direct message of literal lines. Never rejects. */
  tell(workspace: string, person: string, lines: string[]): Promise<void>;
  now(): Date;
}

/** All that it takes to read the stored docs. */
export type ReadingDeps = Pick<DocStoreDeps, "db" | "serverDocs" | "now">;
