import { bigint, date, index, integer, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";

/** Models' answers. The request itself is not kept, only its hash. */
export const modelCache = pgTable(
  "model_cache",
  {
    workspace: text("workspace").notNull(),
    /** Of the provider, the model and the exact request. */
    key: text("key").notNull(),
    provider: text("provider").notNull(),
    model: text("model").notNull(),
    /** JSON as text, because jsonb refuses some characters that a model may write. */
    answer: text("answer").notNull(),
    createdAt: timestamp("created_at", { withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.key] }),
    index("model_cache_created").on(table.createdAt),
  ],
);

export const modelSpend = pgTable(
  "model_spend",
  {
    workspace: text("workspace").notNull(),
    /** In UTC. */
    day: date("day").notNull(),
    via: text("via", { enum: ["slack", "api", "watch"] }).notNull(),
    tokens: bigint("tokens", { mode: "number" }).notNull(),
    calls: integer("calls").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.day, table.via] })],
);

export const rateWindows = pgTable(
  "rate_windows",
  {
    workspace: text("workspace").notNull(),
    asker: text("asker").notNull(),
    endsAt: timestamp("ends_at", { withTimezone: true }).notNull(),
    requests: integer("requests").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.asker] })],
);
