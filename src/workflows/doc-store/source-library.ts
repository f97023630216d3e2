import { ConnectorError, type DocSource, type SyncRequest } from "../../connectors/connector.js";
import { Library } from "../../docs/library.js";
import type { ReadDocs } from "../../docs/read-file.js";
import { InputError } from "../../engine/input-error.js";
import { DAY_MS } from "../../engine/units.js";
import { oneAtATime } from "../../util/one-at-a-time.js";
import type { OnUnreadable } from "./folder-library.js";
import { readContent } from "./read-content.js";

export interface SourceLibraryOptions extends Pick<SyncRequest, "onProgress"> {
  docsUrl: string;
  /** How long its docs are used before the source is asked what has changed. */
  keepMs: number;
  onUnreadable?: OnUnreadable;
}

interface Synced {
  byKey: Map<string, ReadDocs>;
  cursor?: string;
  library: Library;
  at: number;
}

/** Gives a source's docs with no database. When a later sync fails, those of the last serve for up to a day. */
export function sourceLibrary(source: DocSource, options: SourceLibraryOptions): () => Promise<Library> {
  const inTurn = oneAtATime();
  let last: Synced | undefined;
  let triedAt = 0;
  return () =>
    inTurn(async () => {
      if (last && Date.now() - triedAt < options.keepMs) return last.library;
      try {
        last = await sync(source, options, last);
      } catch (error) {
        if (!(error instanceof ConnectorError)) throw error;
        if (!last || Date.now() - last.at >= DAY_MS) {
          throw new InputError("UNREADABLE_SOURCE", `${source.label} could not be read. ${error.message}`);
        }
        options.onUnreadable?.({ path: source.name, cause: `${error.message} Its earlier docs are used.` });
      }
      triedAt = Date.now();
      return last.library;
    });
}

async function sync(source: DocSource, options: SourceLibraryOptions, last?: Synced): Promise<Synced> {
  const { docsUrl, onProgress, onUnreadable } = options;
  const byKey = new Map(last?.byKey);
  const unseen = new Set(byKey.keys());
  let cursor = last?.cursor;
  for await (const item of source.list({ cursor, held: new Set(unseen), onProgress })) {
    if ("cursor" in item) {
      cursor = item.cursor;
      if (item.changesOnly) unseen.clear();
      continue;
    }
    unseen.delete(item.key);
    if ("state" in item && item.state === "unchanged") continue;
    // Only an admin in Slack can say who may see a restricted section.
    if ("state" in item || item.section) byKey.delete(item.key);
    else byKey.set(item.key, await readContent(source, item));
  }
  for (const key of unseen) byKey.delete(key);
  const docs = [...byKey.values()].flatMap((read) => read.docs);
  const unreadable = [...byKey.values()].flatMap((read) => read.unreadable);
  for (const { path, cause } of unreadable) onUnreadable?.({ path, cause });
  return {
    byKey,
    cursor,
    library: Object.assign(new Library(docs, unreadable), { docsUrl }),
    at: Date.now(),
  };
}
