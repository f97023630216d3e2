export const DOC_KINDS = ["policy", "sop", "macro", "slack", "release_note"] as const;

export type DocKind = (typeof DOC_KINDS)[number];

/** What is known about a doc besides its text. Dates are ISO 8601, with or without a time. */
export interface DocMeta {
  id?: string;
  title: string;
  url?: string;
  kind: DocKind;
  owner?: string;
  ownerActive: boolean;
  /** When it was verified, true if undated, false if marked unverified. Silence weakens nothing. */
  verified?: string | boolean;
  expires?: string;
  updated?: string;
  /** Its text changed while `verified` did not. */
  editedSinceVerified?: boolean;
  outdated: boolean;
  /** The groups that may see it; everyone when empty. */
  audience: string[];
  /** Set while its source has not been synced for a day. */
  stale?: { source: string; lastSynced: string };
}

/** The groups that someone is in. "all" is for work that shows its findings to nobody directly. */
export type Audience = readonly string[] | "all";

export function maySee(audience: Audience, doc: Pick<DocMeta, "audience">): boolean {
  if (audience === "all" || doc.audience.length === 0) return true;
  const groups = new Set(audience.map((group) => group.toLowerCase()));
  return doc.audience.some((group) => groups.has(group.toLowerCase()));
}
