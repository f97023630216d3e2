import { boolean, index, integer, pgTable, primaryKey, text, timestamp } from "drizzle-orm/pg-core";
import { z } from "zod";
import { answersGivenSchema } from "../../src/engine/answers-given.js";
import { checkRecordSchema } from "../../src/engine/check-record.js";
import { ownerAnswerSchema } from "../../src/engine/owner-answers.js";
import type { Verdict } from "../../src/engine/result.js";
import { docsAnswerSchema } from "../../src/engine/result.js";
import { jsonColumn } from "../stored-json.js";

// Every text here is masked, unless its column is called `sealed`. Documents are `json`, not `jsonb`,
// which would reorder the facts and refuse a NUL in a quote.

const at = (name: string) => timestamp(name, { withTimezone: true });
const checkId = () =>
  text("check_id")
    .notNull()
    .references(() => checks.id, { onDelete: "cascade" });

/** Where in Slack a reply would be posted. */
export const slackThreadSchema = z.object({
  channel: z.string(),
  thread: z.string().optional(),
});
export type SlackThread = z.infer<typeof slackThreadSchema>;

/** The ticket that a reply answers, as it was at the check. */
const ticketRefSchema = z.object({
  helpdesk: z.string(),
  label: z.string(),
  id: z.string(),
  url: z.string(),
  lastMessage: z.string().optional(),
  /** The customer is in a live chat, which a public reply may not reach. */
  mayMissChat: z.boolean().optional(),
});
export type TicketRef = z.infer<typeof ticketRefSchema>;

/** Nothing can close a check while it is `sending`. An approved one ends as `finished`, sent or copied. */
export type CheckState = "open" | "approved" | "sending" | "finished" | "replaced" | "dismissed";

export const checks = pgTable(
  "checks",
  {
    id: text("id").primaryKey(),
    workspace: text("workspace").notNull(),
    asker: text("asker").notNull(),
    via: text("via").$type<"slack" | "api" | "watch">().notNull(),
    kind: text("kind").$type<"reply" | "question">().notNull(),
    /** The first check of this reply, so that edits and reruns count as one reply. */
    firstId: text("first_id").notNull(),
    state: text("state").$type<CheckState>().notNull(),
    /** The draft, or the question. */
    text: text("text").notNull(),
    verdict: text("verdict").$type<Verdict>().notNull(),
    /** A reply's CheckRecord or a question's DocsAnswer. Null when it could not be checked. */
    record: jsonColumn("record", z.union([checkRecordSchema, docsAnswerSchema])),
    place: jsonColumn("place", slackThreadSchema),
    ticket: jsonColumn("ticket", ticketRefSchema),
    /** What the whole reply needs. Erased once it is sent, dismissed or expired. */
    sealed: text("sealed"),
    feedback: text("feedback").$type<"correct" | "falseAlarm">(),
    createdAt: at("created_at").notNull(),
  },
  (table) => [
    index("checks_by_asker").on(table.workspace, table.asker, table.createdAt),
    index("checks_by_age").on(table.createdAt),
  ],
);

/** One row for each doc that a check, or its approval, drew on. The quotes are in the record. */
export const citations = pgTable(
  "citations",
  {
    workspace: text("workspace").notNull(),
    checkId: checkId(),
    path: text("path").notNull(),
    title: text("title").notNull(),
    hash: text("hash").notNull(),
    /** Who could see the doc then. */
    audience: jsonColumn("audience", z.array(z.string())).notNull(),
    /** It governed a Hold, or gave the answer that was held. */
    causedHold: boolean("caused_hold").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.checkId, table.path] }),
    index("citations_by_doc").on(table.workspace, table.path),
  ],
);

/** Questions that no doc answered. */
export const docGaps = pgTable(
  "doc_gaps",
  { workspace: text("workspace").notNull(), checkId: checkId(), question: text("question").notNull() },
  (table) => [index("doc_gaps_by_check").on(table.checkId)],
);

/** Statements that no doc was found to back, without the customer's details. */
export const gapStatements = pgTable(
  "gap_statements",
  {
    workspace: text("workspace").notNull(),
    checkId: checkId(),
    subject: text("subject").notNull(),
    statement: text("statement").notNull(),
  },
  (table) => [primaryKey({ columns: [table.checkId, table.subject] })],
);

export const approvals = pgTable("approvals", {
  workspace: text("workspace").notNull(),
  checkId: checkId().primaryKey(),
  which: text("which").$type<"draft" | "suggestion">().notNull(),
  /** The CheckRecord of the approved text, as rechecked. */
  record: jsonColumn("record", checkRecordSchema).notNull(),
  overrideReason: text("override_reason"),
  createdAt: at("created_at").notNull(),
});

/** Taken from each approval's record, so that a change to a doc need not read the records. */
export const answersGiven = pgTable("answers_given", {
  workspace: text("workspace").notNull(),
  checkId: checkId().primaryKey(),
  given: jsonColumn("given", answersGivenSchema).notNull(),
});

export const sends = pgTable(
  "sends",
  {
    workspace: text("workspace").notNull(),
    checkId: checkId(),
    /** From 0. The next one is allowed only after a failure, so the key makes a reply go out once. */
    attempt: integer("attempt").notNull(),
    /** The request that made it, which tells a resumed click from a second one. */
    request: text("errand").notNull(),
    destination: text("destination").$type<"slack" | "public" | "note">().notNull(),
    state: text("state").$type<"sending" | "sent" | "failed" | "unknown">().notNull(),
    cause: text("cause"),
    createdAt: at("created_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.checkId, table.attempt] })],
);

export const ownerQuestions = pgTable("owner_questions", {
  workspace: text("workspace").notNull(),
  checkId: checkId().primaryKey(),
  request: text("errand").notNull(),
  owner: text("owner").notNull(),
  question: text("question").notNull(),
  answer: text("answer"),
  answerRequest: text("answer_errand"),
  answeredAt: at("answered_at"),
  /** The answer, in the form that the rules take. */
  ruling: jsonColumn("ruling", ownerAnswerSchema),
  /** It holds for the agent's other replies too, since it did not turn on this customer. */
  isGeneral: boolean("is_general").notNull().default(false),
  createdAt: at("created_at").notNull(),
});

/** A command, click or form that was accepted and must be finished, even after a crash. */
export const requests = pgTable(
  "errands",
  {
    id: text("id").primaryKey(),
    workspace: text("workspace").notNull(),
    /** Null once it is finished. The row stays for a while, so that a repeat is recognised. */
    sealed: text("sealed"),
    runs: integer("runs").notNull().default(0),
    createdAt: at("created_at").notNull(),
  },
  (table) => [index("errands_by_age").on(table.createdAt)],
);
