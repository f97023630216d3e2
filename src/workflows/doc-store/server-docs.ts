import type { Db } from "../../../db/database.js";
import type { DocSource } from "../../connectors/connector.js";
import type { SourcesBehind } from "./sources-behind.js";

/** The sources that SureSend has of its own. Connectors add theirs. */
export const FOLDER = "folder";
export const UPLOADS = "uploads";
export const ANNOUNCEMENTS = "announcements";

/** What the server's own settings give a workspace: nothing, unless it is the home workspace. */
export interface ServerDocs {
  folder?: string;
  folderOwner?: string;
  docsUrl?: string;
  connectors: DocSource[];
  /** People's ids or e-mail addresses by group, in lower case. */
  audiences: Map<string, string[]>;
  announcementChannels: string[];
}

/** All that it takes to read the stored docs. */
export interface ReadingDeps {
  db: Db;
  serverDocs(workspace: string): ServerDocs;
  /** Absent in a process that syncs nothing. */
  behind?: SourcesBehind;
  now(): Date;
}
