import { index, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";

export const workspaces = pgTable("workspaces", {
  /** Slack's team id, or the enterprise id of an organisation-wide install. */
  workspace: text("workspace").primaryKey(),
  name: text("name").notNull(),
  /** Sealed. Null when the token comes from the settings. */
  installation: text("installation"),
  installedAt: timestamp("installed_at", { withTimezone: true }).notNull().defaultNow(),
});

/** Things that must not be done again for a while. */
export const doneOnce = pgTable(
  "done_once",
  {
    workspace: text("workspace").notNull(),
    key: text("key").notNull(),
    until: timestamp("until", { withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.key] }),
    index("done_once_until").on(table.until),
  ],
);
