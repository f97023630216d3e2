import { bigint, boolean, index, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";
import { z } from "zod";
import { docMetaSchema } from "../../src/engine/doc-meta.js";
import { jsonColumn } from "../stored-json.js";

const moment = (name: string) => timestamp(name, { withTimezone: true });
const meta = docMetaSchema.shape;

/** Metadata set in Slack. It stands until the doc's own value for that key changes. Null clears a value. */
const setInSlackSchema = z.object({
  verified: meta.verified.nullish(),
  expires: meta.expires.nullish(),
  updated: meta.updated.nullish(),
  outdated: meta.outdated.nullish(),
  owner: meta.owner.nullish(),
  ownerActive: meta.ownerActive.nullish(),
  audience: meta.audience.nullish(),
});
export type SetInSlack = z.infer<typeof setInSlackSchema>;

/** Counts every change to a workspace's docs, so that each replica can tell when its index is behind. */
export const docStores = pgTable("shelves", {
  workspace: text("workspace").primaryKey(),
  revision: bigint("revision", { mode: "number" }).notNull(),
  /** Owners, as the docs write them, whose Slack accounts are deactivated. */
  departedOwners: jsonColumn("departed_owners", z.array(z.string()), "jsonb").notNull().default([]),
  announcementChannels: jsonColumn("announcement_channels", z.array(z.string()), "jsonb")
    .notNull()
    .default([]),
});

/** A row outlives its doc, so that other replicas learn of the loss and a doc that returns keeps its settings. */
export const docs = pgTable(
  "docs",
  {
    workspace: text("workspace").notNull(),
    path: text("path").notNull(),
    source: text("source").notNull(),
    /** The file, message or page that it came from. A zip gives many docs. */
    origin: text("origin").notNull(),
    /** Of the origin as last read, so that a sync can pass over what has not changed. */
    fingerprint: text("fingerprint").notNull(),
    section: text("section"),
    /** Of the last readable version. */
    hash: text("hash"),
    /** Of that version without its front matter. */
    bodyHash: text("body_hash"),
    /** `bodyHash` as it was when the doc was verified. */
    verifiedHash: text("verified_hash"),
    meta: jsonColumn("meta", docMetaSchema, "jsonb").notNull(),
    setInSlack: jsonColumn("set_in_slack", setInSlackSchema, "jsonb").notNull(),
    /** Why it cannot be read. */
    unreadable: text("unreadable"),
    /** What could be made out all the same, for search to match. */
    unreadableText: text("unreadable_text"),
    /** No longer at its source. */
    gone: boolean("gone").notNull(),
    /** The path that it has had since it went from this one. */
    renamedTo: text("renamed_to"),
    /** Who took it out of checks. It stays out through syncs. */
    removedBy: text("removed_by"),
    changedAt: moment("changed_at").notNull(),
    changedBy: text("changed_by"),
    revision: bigint("revision", { mode: "number" }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.path] }),
    index("docs_by_revision").on(table.workspace, table.revision, table.path),
    index("docs_by_origin").on(table.workspace, table.source, table.origin),
  ],
);

/** A doc's present text, and its earlier ones until they are pruned. */
export const docVersions = pgTable(
  "doc_versions",
  {
    workspace: text("workspace").notNull(),
    path: text("path").notNull(),
    hash: text("hash").notNull(),
    text: text("text").notNull(),
    savedAt: moment("saved_at").notNull(),
    /** Null when a sync brought it. */
    savedBy: text("saved_by"),
    /** Set when it is replaced. After this it is kept only while something cites it. */
    keepUntil: moment("keep_until"),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.path, table.hash] })],
);

export const docSources = pgTable(
  "doc_sources",
  {
    workspace: text("workspace").notNull(),
    name: text("name").notNull(),
    defaultOwner: text("default_owner"),
    addedAt: moment("added_at").notNull().defaultNow(),
    /** When a sync last reached its end. */
    syncedAt: moment("synced_at"),
    /** Why the last sync did not. */
    failure: text("failure"),
    /** Its files that are no docs, though they may hold text. */
    skipped: jsonColumn("skipped", z.array(z.string()), "jsonb").notNull().default([]),
    /** It has changes that are not stored yet. */
    behind: boolean("behind").notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.name] })],
);

/** Who is syncing a source. Only the holder may store what it has read. */
export const syncLeases = pgTable(
  "sync_leases",
  {
    workspace: text("workspace").notNull(),
    source: text("source").notNull(),
    holder: text("holder").notNull(),
    until: moment("until").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.source] })],
);

/** Restricted parts of a source. */
export const docSections = pgTable(
  "doc_sections",
  {
    workspace: text("workspace").notNull(),
    source: text("source").notNull(),
    id: text("id").notNull(),
    name: text("name").notNull(),
    /** Null while it is left out; empty for everyone. */
    audience: jsonColumn("audience", z.array(z.string()), "jsonb"),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.source, table.id] })],
);
