import { saveSection, sectionsOf } from "../../../db/doc-sources.js";
import { knownDocs } from "../../../db/docs.js";
import type { DocSource, SourceDoc } from "../../connectors/connector.js";
import { convertApart } from "../../docs/formats/converter-process.js";
import { MAX_FILE_BYTES } from "../../docs/limits.js";
import { parseDoc } from "../../docs/parse.js";
import { InputError } from "../../engine/input-error.js";
import { Intake, recordedSync, type SyncOutcome } from "./intake.js";
import { giveWay } from "./pacing.js";
import type { ShelfParts } from "./parts.js";
import { digest } from "./standing.js";
import { type Original, vanished } from "./store.js";

/** Brings in what has changed. Only a list that reached its end can show that a doc is gone. */
export function syncConnector(
  parts: ShelfParts,
  workspace: string,
  source: DocSource,
  signal: AbortSignal,
): Promise<SyncOutcome> {
  return recordedSync(parts, workspace, source, async () => {
    const known = (await knownDocs(parts.db, workspace, source.name)).filter((doc) => !doc.gone);
    const unseen = new Map(known.map((doc) => [doc.origin, doc.fingerprint]));
    const seen = new Set<string>();
    const isLeftOut = await sectionGate(parts, workspace, source);
    const intake = new Intake(parts, { workspace, source: source.name });
    try {
      for await (const item of source.list()) {
        signal.throwIfAborted();
        await giveWay();
        if (seen.has(item.key)) continue;
        seen.add(item.key);
        const stored = unseen.get(item.key);
        unseen.delete(item.key);
        const fingerprint = digest(JSON.stringify(item));
        if (await isLeftOut(item)) {
          if (stored) await intake.add(vanished(item.key));
        } else if (stored !== fingerprint) {
          await intake.add(await read(source, item, fingerprint));
        }
      }
      for (const origin of unseen.keys()) await intake.add(vanished(origin));
    } finally {
      // What was read before a failure is still true, and may be a new restriction.
      await intake.flush();
    }
    return intake;
  });
}

/** Records each restricted section as it is met, and tells whether it still lacks an audience. */
async function sectionGate(
  parts: ShelfParts,
  workspace: string,
  source: DocSource,
): Promise<(item: SourceDoc) => Promise<boolean>> {
  const rows = (await sectionsOf(parts.db, workspace)).filter((row) => row.source === source.name);
  const sections = new Map(rows.map(({ id, name, audience }) => [id, { name, audience }]));
  return async ({ section }) => {
    if (!section) return false;
    const known = sections.get(section.id);
    if (known?.name !== section.name) {
      await saveSection(parts.db, { workspace, source: source.name, id: section.id, name: section.name });
      sections.set(section.id, { name: section.name, audience: known?.audience ?? null });
    }
    if (!known) {
      const text = `Part of ${source.label} is left out of checks until an admin says who may see it. Open SureSend's Home tab, then Sources.`;
      await parts.admins.tell(workspace, `sections:${source.name}`, text);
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
