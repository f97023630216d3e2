import { saveSection, sectionsOf } from "../../../db/doc-sources.js";
import { knownDocs } from "../../../db/docs.js";
import type { DocSource, SourceDoc } from "../../connectors/connector.js";
import { convertApart } from "../../docs/formats/converter-process.js";
import { MAX_FILE_BYTES } from "../../docs/limits.js";
import { parseDoc } from "../../docs/parse.js";
import { InputError } from "../../engine/input-error.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import type { DocStoreDeps } from "./dependencies.js";
import { type Original, vanished } from "./save.js";
import { digest } from "./standing.js";
import { BatchWriter, recordedSync, type SyncOutcome } from "./sync-batches.js";

/** Brings in what has changed. Only a list that reached its end can show that a doc is gone. */
export function syncConnector(
  deps: DocStoreDeps,
  workspace: string,
  source: DocSource,
  signal: AbortSignal,
): Promise<SyncOutcome> {
  return recordedSync(deps, workspace, source, async () => {
    const known = (await knownDocs(deps.db, workspace, source.name)).filter((doc) => !doc.gone);
    const unseen = new Map(known.map((doc) => [doc.origin, doc.fingerprint]));
    const seen = new Set<string>();
    const isLeftOut = await sectionGate(deps, workspace, source);
    const writer = new BatchWriter(deps, { workspace, source: source.name });
    try {
      for await (const item of source.list()) {
        signal.throwIfAborted();
        await yieldToEventLoop();
        if (seen.has(item.key)) continue;
        seen.add(item.key);
        const stored = unseen.get(item.key);
        unseen.delete(item.key);
        const fingerprint = digest(JSON.stringify(item));
        if (await isLeftOut(item)) {
          if (stored) await writer.add(vanished(item.key));
        } else if (stored !== fingerprint) {
          await writer.add(await read(source, item, fingerprint));
        }
      }
      for (const origin of unseen.keys()) await writer.add(vanished(origin));
    } finally {
      // What was read before a failure is still true, and may be a new restriction.
      await writer.flush();
    }
    return writer;
  });
}

/** Records each restricted section as it is met, and tells whether it still lacks an audience. */
async function sectionGate(
  deps: DocStoreDeps,
  workspace: string,
  source: DocSource,
): Promise<(item: SourceDoc) => Promise<boolean>> {
  const rows = (await sectionsOf(deps.db, workspace)).filter((row) => row.source === source.name);
  const sections = new Map(rows.map(({ id, name, audience }) => [id, { name, audience }]));
  return async ({ section }) => {
    if (!section) return false;
    const known = sections.get(section.id);
    if (known?.name !== section.name) {
      await saveSection(deps.db, { workspace, source: source.name, id: section.id, name: section.name });
      sections.set(section.id, { name: section.name, audience: known?.audience ?? null });
    }
    if (!known) {
      const text = `Part of ${source.label} is left out of checks until an admin says who may see it. Open SureSend's Home tab, then Sources.`;
      await deps.admins.tell(workspace, `sections:${source.name}`, text);
    }
    return !known?.audience;
  };
}

async function read(source: DocSource, item: SourceDoc, fingerprint: string): Promise<Original> {
  const path = `${source.name}/${item.key}`;
  const original = { origin: item.key, fingerprint, section: item.section?.id, docs: [], unreadable: [] };
  try {
    if (item.body.length > MAX_FILE_BYTES) throw new InputError("TOO_LARGE", "It is too long. Split it up.");
    const isHtml = item.format === "html" && item.body.trim() !== "";
    const text = isHtml
      ? (await convertApart({ format: "html", bytes: Buffer.from(item.body) })).text
      : item.body;
    // A page that opens with a rule has no front matter, and must not set its own metadata.
    const body = text.replaceAll("\0", "").replace(/^\s*---/, "***");
    return { ...original, docs: [parseDoc(path, body, item.meta)] };
  } catch (error) {
    const why = error instanceof InputError ? error.message : "Its content could not be converted to text.";
    const cause = `“${item.meta.title}”: ${why}`;
    return { ...original, unreadable: [{ path, cause, audience: item.meta.audience ?? [] }] };
  }
}
