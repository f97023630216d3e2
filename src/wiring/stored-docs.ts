import type { Db } from "../../db/database.js";
import type { DocSource } from "../connectors/connector.js";
import type { Library } from "../docs/library.js";
import type { DocsSettings } from "../settings/docs.js";
import { DocCache } from "../workflows/doc-store/doc-cache.js";
import type { ServerDocs } from "../workflows/doc-store/server-docs.js";

export function serverDocsOf(settings: DocsSettings, connectors: DocSource[], isHome: boolean): ServerDocs {
  return isHome
    ? { ...settings, connectors }
    : { connectors: [], audiences: new Map(), announcementChannels: [] };
}

/** The bot's docs as last stored, for a command that runs without the bot. */
export async function openStoredDocs(db: Db, workspace: string, server: ServerDocs): Promise<Library> {
  const docCache = new DocCache({ db, serverDocs: () => server, now: () => new Date() }, workspace);
  await docCache.catchUp();
  return docCache.library;
}
