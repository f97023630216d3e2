import { z } from "zod";
export const DOC_KINDS = ["policy", "sop", "macro", "slack", "release_note"] as const;

export type DocKind = (typeof DOC_KINDS)[number];

/** Something in a doc's file that its readers are not given, such as a tag that could not be filled in. */
const leftOutSchema = z.object({ what: z.string(), line: z.number().optional() });
export type LeftOut = z.infer<typeof leftOutSchema>;

/** What is known about a doc besides its text. Dates are ISO 8601, with or without a time. */
export const docMetaSchema = z.object({
  id: z.string().optional(),
  title: z.string(),
  url: z.string().optional(),
  /** Other addresses that lead to it, such as those that redirect there. */
  otherUrls: z.array(z.string()).optional(),
  kind: z.enum(DOC_KINDS),
  owner: z.string().optional(),
  ownerActive: z.boolean(),
  /** When it was verified, true if undated, false if marked unverified. Silence weakens nothing. */
  verified: z.union([z.string(), z.boolean()]).optional(),
  expires: z.string().optional(),
  updated: z.string().optional(),
  /** Its text changed while `verified` did not. */
  editedSinceVerified: z.boolean().optional(),
  outdated: z.boolean(),
  /** The groups that may see it; everyone when empty. */
  audience: z.array(z.string()),
  leftOut: z.array(leftOutSchema).optional(),
  /** Set while its source has not been synced for a day. */
  stale: z.object({ source: z.string(), lastSynced: z.string() }).optional(),
});
export type DocMeta = z.infer<typeof docMetaSchema>;

/** The groups that someone is in. "all" is for work that shows its findings to nobody directly. */
export type Audience = readonly string[] | "all";

export function maySee(audience: Audience, doc: Pick<DocMeta, "audience">): boolean {
  if (audience === "all" || doc.audience.length === 0) return true;
  const groups = new Set(audience.map((group) => group.toLowerCase()));
  return doc.audience.some((group) => groups.has(group.toLowerCase()));
}
