import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { z } from "zod";
import { jsonColumn } from "../stored-json.js";
import { postedCardSchema, shownDocSchema } from "./fixes.js";

/** Each week's digest, so that it is posted once and can be taken back. */
export const digests = pgTable(
  "digests",
  {
    workspace: text("workspace").notNull(),
    /** The date of its Monday. */
    week: text("week").notNull(),
    /** Null until it is posted, and once it is blanked. */
    card: jsonColumn("card", postedCardSchema),
    shown: jsonColumn("shown", z.array(shownDocSchema)).notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.week] })],
);
