import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { DocRow } from "../../../db/docs.js";
import type { SetInSlack } from "../../../db/schema/docs.js";
import type { Doc } from "../../docs/doc.js";
import { bodyStart } from "../../docs/front-matter.js";
import type { DocMeta } from "../../engine/doc-meta.js";

export type DocStanding = Pick<DocRow, "meta" | "setInSlack" | "bodyHash" | "verifiedHash">;

export function digest(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 32);
}

/** A change of front matter or of line endings is not an edit of the policy. */
export function bodyHashOf(text: string): string {
  return digest(text.slice(bodyStart(text)).replaceAll("\r\n", "\n").trim());
}

/** The doc's own metadata, under whatever people have set in Slack. */
export function metaOf({ meta, setInSlack, bodyHash, verifiedHash }: DocStanding): DocMeta {
  const entries = Object.entries({ ...meta, ...setInSlack }).filter(([, value]) => value !== null);
  const merged = Object.fromEntries(entries) as unknown as DocMeta;
  if (merged.verified && verifiedHash !== bodyHash) merged.editedSinceVerified = true;
  return merged;
}

/** The standing of a doc once a new text or new metadata of its own has arrived. */
export function standingAfter(before: DocStanding | undefined, doc: Doc): DocStanding {
  const bodyHash = bodyHashOf(doc.text);
  if (!before) return { meta: doc.meta, setInSlack: {}, bodyHash, verifiedHash: bodyHash };
  const setInSlack = stillSet(before, doc.meta);
  const after = { meta: doc.meta, setInSlack, bodyHash, verifiedHash: before.verifiedHash ?? bodyHash };
  return metaOf(after).verified === metaOf(before).verified ? after : { ...after, verifiedHash: bodyHash };
}

/** The later act wins, whether it was made in Slack or in the doc. */
function stillSet(before: DocStanding, meta: DocMeta): SetInSlack {
  const set = { ...before.setInSlack };
  for (const key of Object.keys(set) as (keyof SetInSlack)[]) {
    // Losing an `audience` line must not lift a restriction that someone set in Slack.
    if (key === "audience" && meta.audience.length === 0) continue;
    if (!isDeepStrictEqual(before.meta[key], meta[key])) delete set[key];
  }
  if (set.owner === undefined) delete set.ownerActive;
  return set;
}

export function verified<T extends DocStanding>(doc: T, at: Date): T {
  const { expires } = metaOf(doc);
  const expired = expires !== undefined && new Date(expires) <= at;
  const setInSlack = { ...doc.setInSlack, verified: at.toISOString(), ...(expired && { expires: null }) };
  return { ...doc, setInSlack, verifiedHash: doc.bodyHash };
}

/** Lets a new text inherit the verification of the one that it replaced, as an approved fix does. */
export function withStandingOf<T extends DocStanding>(doc: T, replacedBodyHash: string | null): T {
  return doc.verifiedHash === replacedBodyHash ? { ...doc, verifiedHash: doc.bodyHash } : doc;
}
