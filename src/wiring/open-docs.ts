import type { SyncRequest } from "../connectors/connector.js";
import { isWebAddress, Site } from "../connectors/website/site.js";
import type { Library } from "../docs/library.js";
import { readTimeoutMs } from "../settings/connectors.js";
import { readDocsUrl, readSyncMinutes } from "../settings/docs.js";
import type { Env } from "../settings/env.js";
import { folderLibrary, type OnUnreadable } from "../workflows/doc-store/folder-library.js";

export interface DocsListeners extends Pick<SyncRequest, "onProgress"> {
  onUnreadable?: OnUnreadable;
}

/**
 * Gives the docs of a folder or a website as they are at each call, with no database.
 * @throws InputError when a setting that was read from `env`, here or before, is wrong.
 */
export function docsOpener(place: string, env: Env, listeners: DocsListeners): () => Promise<Library> {
  const docsUrl = readDocsUrl(env);
  if (!isWebAddress(place)) {
    env.throwIfWrong();
    return folderLibrary(place, listeners.onUnreadable, docsUrl);
  }
  const [timeoutMs, keepMs] = [readTimeoutMs(env), readSyncMinutes(env) * 60_000];
  env.throwIfWrong();
  const site = new Site(place);
  // Loaded here, so that a check against a folder does not wait for the crawler's libraries.
  const open = Promise.all([
    import("../connectors/website/website.js"),
    import("../workflows/doc-store/source-library.js"),
  ]).then(([{ website }, { sourceLibrary }]) =>
    sourceLibrary(website(site, { timeoutMs }), { ...listeners, keepMs, docsUrl: docsUrl ?? site.base }),
  );
  return async () => (await open)();
}
