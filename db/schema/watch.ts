import { boolean, index, integer, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";
import { jsonColumn } from "../stored-json.js";
import { postedCardSchema } from "./fixes.js";

const at = (name: string) => timestamp(name, { withTimezone: true });

/** In quiet mode, flags are only counted. */
export type WatchMode = "quiet" | "live";

export const watchSettings = pgTable("watch_settings", {
  workspace: text("workspace").primaryKey(),
  mode: text("mode").$type<WatchMode>().notNull(),
  /** Who hears of the flags on AI agents' replies. */
  aiReviewer: text("ai_reviewer"),
});

/** The channels and help desks whose replies are checked. */
export const watchedSources = pgTable(
  "watched_sources",
  {
    workspace: text("workspace").notNull(),
    /** A channel's id, or a help desk's name. */
    name: text("name").notNull(),
    kind: text("kind").$type<"channel" | "helpdesk">().notNull(),
    /** When it was turned on. Earlier replies are only for a look back. */
    since: at("since").notNull(),
    /** Every reply before this has been taken in. */
    cursor: at("cursor").notNull(),
    /** How far a running look back has come. It ends at `lookBackUntil`. */
    lookBackCursor: at("look_back_cursor"),
    lookBackUntil: at("look_back_until"),
    /** Why the last poll did not reach its end. */
    failure: text("failure"),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.name] })],
);

export type WatchedState = "waiting" | "checked" | "unchecked" | "deleted";

/** `model` is a limited check: the model failed, or its budget was spent. */
export type UncheckedCause = "model" | "noDocs" | "tooLong" | "failed";

/** One row for each sent reply, however often it is edited. */
export const watchedReplies = pgTable(
  "watched_replies",
  {
    workspace: text("workspace").notNull(),
    /** Made from where it was posted. It is the `firstId` of its checks, and of its follow-up's. */
    id: text("id").notNull(),
    /** A channel's id, or a help desk's name. */
    source: text("source").notNull(),
    /** The ticket's id. Null in a channel. */
    ticket: text("ticket"),
    url: text("url"),
    /** A Slack user's id. Null for an AI agent, and for a help desk's agent who is not in Slack. */
    author: text("author"),
    authorName: text("author_name").notNull(),
    byAi: boolean("by_ai").notNull(),
    mode: text("mode").$type<WatchMode | "lookBack">().notNull(),
    sentAt: at("sent_at").notNull(),
    /** When it was last edited, so that an older text never replaces a newer one. */
    asOf: at("as_of").notNull(),
    /** Of its text. */
    digest: text("digest").notNull(),
    /** How often it has been edited. */
    revision: integer("revision").notNull(),
    state: text("state").$type<WatchedState>().notNull(),
    cause: text("cause").$type<UncheckedCause>(),
    /** Its latest check. */
    checkId: text("check_id"),
    /** The latest of its checks that found a Hold, a dead link or an omitted warning. */
    flaggedCheckId: text("flagged_check_id"),
    /** The direct message about that check. */
    card: jsonColumn("card", postedCardSchema),
    /** The unmasked text, until it has been checked. */
    sealed: text("sealed"),
    createdAt: at("created_at").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.id] }),
    index("watched_replies_by_time").on(table.workspace, table.sentAt),
    index("watched_replies_by_age").on(table.createdAt),
  ],
);
