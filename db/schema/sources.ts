import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";

/** The websites that were added in Slack. */
export const websites = pgTable(
  "websites",
  {
    workspace: text("workspace").notNull(),
    /** Its name as a source. */
    name: text("name").notNull(),
    url: text("url").notNull(),
    addedBy: text("added_by").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.name] })],
);

/** Apart from a source's own row, since a cursor can be long and only a sync reads it. */
export const syncStates = pgTable(
  "sync_states",
  {
    workspace: text("workspace").notNull(),
    source: text("source").notNull(),
    /** What the source gave the last sync to go on from. */
    cursor: text("cursor"),
    /** How far a running sync has come. Null between syncs. */
    done: integer("done"),
    total: integer("total"),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.source] })],
);
