import { boolean, pgTable, text, timestamp } from "drizzle-orm/pg-core";
import { z } from "zod";
import { jsonColumn } from "../stored-json.js";

/** Bearer tokens for HTTP and MCP, and people's own for the browser extension. */
export const apiTokens = pgTable("api_tokens", {
  id: text("id").primaryKey(),
  workspace: text("workspace").notNull(),
  name: text("name").notNull(),
  /** SHA-256 of the token, which is random, so no slower hash is needed. */
  hash: text("hash").notNull().unique(),
  /** The groups whose restricted docs it may see. */
  audience: jsonColumn("audience", z.array(z.string())).notNull(),
  tickets: boolean("tickets").notNull(),
  /** The Slack user whose personal token it is. Their own rights then stand in for `audience` and `tickets`. */
  person: text("person"),
  createdAt: timestamp("created_at", { withTimezone: true }).notNull(),
  /** Null for one that lasts until it is revoked. */
  expiresAt: timestamp("expires_at", { withTimezone: true }),
});
