import { index, integer, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";
import { z } from "zod";
import { quoteSchema } from "../../src/engine/result.js";
import { jsonColumn } from "../stored-json.js";
import { postedCardSchema, shownDocSchema } from "./fixes.js";

// This table holds general sentences and people's ids, and no reply's text.

const additionStateSchema = z.enum(["proposed", "writing", "applied", "undoing", "undone", "dismissed"]);
export type AdditionState = z.infer<typeof additionStateSchema>;

/** A section of a doc. */
export const placeSchema = z.object({ path: z.string(), headings: z.array(z.string()) });
export type DocPlace = z.infer<typeof placeSchema>;

const trialSchema = z.object({
  /** With the addition, the sentence itself passes a check. */
  passes: z.boolean(),
  /** The rule that is most like it, and that rule's value if it is another. */
  closest: quoteSchema.extend({ otherValue: z.string().optional() }).optional(),
});
export type AdditionTrial = z.infer<typeof trialSchema>;

const stepSchema = z.object({ state: additionStateSchema, by: z.string(), at: z.string() });

/** A sentence that the docs lack, from its proposal to its review. */
export const additions = pgTable(
  "additions",
  {
    workspace: text("workspace").notNull(),
    id: text("id").notNull(),
    state: text("state").$type<AdditionState>().notNull(),
    /** Goes up with every step, so that a click counts only for the card that was seen. */
    revision: integer("revision").notNull(),
    sentence: text("sentence").notNull(),
    /** Every sentence that was proposed for this gap. */
    proposals: text("proposals").array().notNull(),
    /** A digest of each subject under which the gap has come up. */
    subjects: text("subjects").array().notNull(),
    /** Where it belongs. Null when no doc is on its subject. */
    place: jsonColumn("place", placeSchema),
    /** Who may see it when it has no place. Otherwise that is up to its doc. */
    audience: text("audience").array().notNull(),
    /** The doc that it was written into: its place's, or one of team answers. */
    writtenTo: text("written_to"),
    reviewOn: text("review_on").notNull(),
    trial: jsonColumn("trial", trialSchema).notNull(),
    shown: jsonColumn("shown", z.array(shownDocSchema)).notNull(),
    /** Those who asked for it. */
    askers: text("askers").array().notNull(),
    steps: jsonColumn("steps", z.array(stepSchema)).notNull(),
    card: jsonColumn("card", postedCardSchema),
    createdAt: timestamp("created_at", { withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.id] }),
    index("additions_by_state").on(table.workspace, table.state),
  ],
);
