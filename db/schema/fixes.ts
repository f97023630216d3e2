import { index, integer, json, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";
import type { Answer } from "../../src/engine/answer.js";
import type { Evidence, Fix } from "../../src/engine/result.js";

// These tables hold docs' words and people's ids, and no reply's text.

/** A doc's statement, with its answer in a form that can be compared. */
export interface Said extends Evidence {
  value: Answer;
}

/** A fix, with the statement that it mends and the one that it follows. */
export interface Change extends Fix {
  kind: "exception" | "correction";
  wrong: Said;
  right: Said;
}

/** A doc whose words are shown, and who could see it then. */
export interface Shown {
  path: string;
  audience: string[];
}

export interface Posted {
  channel: string;
  ts: string;
  /** Whose direct message it is. */
  person?: string;
}

export type FixState =
  "choosing" | "proposed" | "writing" | "toPaste" | "applied" | "undoing" | "undone" | "dismissed" | "stale";

export interface FixStep {
  state: FixState;
  by?: string;
  at: string;
}

export const fixes = pgTable(
  "fixes",
  {
    workspace: text("workspace").notNull(),
    /** Made from what it changes, so that the same fix is never there twice. */
    id: text("id").notNull(),
    state: text("state").$type<FixState>().notNull(),
    /** Goes up with every step, so that a click counts only for the card that was seen. */
    revision: integer("revision").notNull(),
    /** Null while a reviewer has yet to choose among the `sides` of a conflict. */
    change: json("change").$type<Change>(),
    sides: json("sides").$type<Said[]>().notNull(),
    shown: json("shown").$type<Shown[]>().notNull(),
    /** The agents who asked for it. */
    askers: text("askers").array().notNull(),
    misled: integer("misled").notNull(),
    rehearsed: integer("rehearsed").notNull(),
    steps: json("steps").$type<FixStep[]>().notNull(),
    /** Why the original cannot be written, and where it is. */
    paste: json("paste").$type<{ cause: string; url?: string }>(),
    card: json("card").$type<Posted>(),
    createdAt: timestamp("created_at", { withTimezone: true }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.workspace, table.id] }),
    index("fixes_by_state").on(table.workspace, table.state),
  ],
);

export interface AuditFindings {
  docs: number;
  contradictions: { sides: [Said, Said]; shown: Shown[] }[];
  /** Parts that the model could not read, so that the built-in reader did. */
  limited: number;
}

/** Each admin's latest audit. */
export const audits = pgTable(
  "audits",
  {
    workspace: text("workspace").notNull(),
    admin: text("admin").notNull(),
    id: text("id").notNull(),
    /** Null while it runs. */
    findings: json("findings").$type<AuditFindings>(),
    card: json("card").$type<Posted>(),
    updatedAt: timestamp("updated_at", { withTimezone: true }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspace, table.admin] })],
);
