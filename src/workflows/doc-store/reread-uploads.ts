import { isDeepStrictEqual } from "node:util";
import { type DocRow, docAt, knownDocs, versionText } from "../../../db/docs.js";
import { formatOf } from "../../docs/file-kinds.js";
import { parseDoc } from "../../docs/parse.js";
import { readFile } from "../../docs/read-file.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import type { DocStoreDeps } from "./dependencies.js";
import { store } from "./save.js";
import { UPLOADS } from "./server-docs.js";
import { tellOfUnreadable } from "./unreadable.js";

/**
 * An upload's file is not kept, but a text file's text is. An audience or a draft that an earlier version of SureSend
 * missed in it now holds. Its text, and whatever was set in Slack, stay.
 */
export async function rereadUploads(deps: DocStoreDeps, workspace: string): Promise<void> {
  const closed: string[] = [];
  for (const { path, gone } of await knownDocs(deps.db, workspace, UPLOADS)) {
    if (gone || formatOf(path) !== "text") continue;
    await yieldToEventLoop();
    const row = await docAt(deps.db, workspace, path);
    const text = row?.hash && !row.unreadable && (await versionText(deps.db, workspace, path, row.hash));
    if (row && text) closed.push(...(await reread(deps, row, text)));
  }
  await tellOfUnreadable(deps, workspace, closed);
}

async function reread(deps: DocStoreDeps, row: DocRow, text: string): Promise<string[]> {
  const { workspace, path, origin, fingerprint, meta } = row;
  const { unreadable } = await readFile(path, Buffer.from(text));
  const docs = unreadable.length > 0 ? [] : [parseDoc(path, text, { kind: meta.kind })];
  for (const doc of docs) {
    const { audience, outdated, leftOut } = doc.meta;
    doc.meta = {
      ...meta,
      audience: meta.audience.length > 0 ? meta.audience : audience,
      outdated: meta.outdated || outdated,
      ...(leftOut && { leftOut }),
    };
    if (isDeepStrictEqual(doc.meta, meta)) return [];
  }
  return store(deps, {
    workspace,
    source: UPLOADS,
    partial: true,
    originals: [{ origin, fingerprint, docs, unreadable }],
    // An edit that came in between wins.
    adjust: (next, now = row) => (now.hash === row.hash ? { ...next, setInSlack: now.setInSlack } : now),
  });
}
