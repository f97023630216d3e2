import { z } from "zod";
import type { CheckKey, CheckRow } from "../../../db/checks.js";
import type { Db } from "../../../db/database.js";
import type { SlackThread, TicketRef } from "../../../db/schema/replies.js";
import type { Helpdesk } from "../../connectors/connector.js";
import type { CheckRecord } from "../../engine/check-record.js";
import { factsSchema } from "../../engine/reading.js";
import type { DocsAnswer, Quote, Result, Verdict } from "../../engine/result.js";
import type { Checked } from "../check/types.js";
import type { Admins, Allowance, Asker, Directory, DocReader, Jobs, Log, Vault } from "../ports.js";

export type { SlackThread, TicketRef };

export const whichSchema = z.enum(["draft", "suggestion"]);
export type Which = z.infer<typeof whichSchema>;
export const destinationSchema = z.enum(["slack", "public", "note"]);
export type Destination = z.infer<typeof destinationSchema>;
export const feedbackSchema = z.enum(["correct", "falseAlarm"]);
export type Feedback = z.infer<typeof feedbackSchema>;

export const replyInputSchema = z.object({
  draft: z.string(),
  customer: z.string().optional(),
  facts: factsSchema.optional(),
  /** A link to a ticket, which brings the customer's last message and more facts. */
  ticket: z.string().optional(),
});
export type ReplyInput = z.infer<typeof replyInputSchema>;

export const questionInputSchema = z.object({
  question: z.string(),
  facts: factsSchema.optional(),
  ticket: z.string().optional(),
});
export type QuestionInput = z.infer<typeof questionInputSchema>;

/** Someone who looks at stored checks. */
export interface Viewer extends Asker {
  isAdmin?: boolean;
}

/** Its text is masked. */
export interface StoredCheck {
  id: string;
  asker: string;
  at: Date;
  record: CheckRecord;
}

export interface CheckSummary {
  id: string;
  at: Date;
  kind: "reply" | "question";
  verdict: Verdict;
  /** The draft or question, masked. */
  text: string;
  state: "open" | "approved" | "replaced" | "dismissed";
}

export type PassageState = "unchanged" | "changed" | "outdated" | "gone";

export interface OpenedCheck extends CheckSummary {
  asker: string;
  mine: boolean;
  place: SlackThread | null;
  ticket: TicketRef | null;
  /** All three are missing when it could not be checked, or rests on a doc that the viewer can no longer see. */
  record?: CheckRecord;
  answer?: DocsAnswer;
  /** The record's result. For its own agent, it has the private details back in while they are kept. */
  result?: Result;
  overrideReason?: string;
  /** Whether the doc still says what was quoted, in the same place and in force. */
  passageState(quote: Quote): PassageState;
}

/** Leaves out every check that drew on a doc that the viewer may not see. */
export interface Statistics {
  days: number;
  checked: number;
  /** Held before sending, and neither overridden nor marked as a false alarm. */
  stopped: number;
  /** Flagged after they were sent. */
  caughtAfter: number;
  /** Those that were then sent or copied. */
  overrideCount: number;
  /** The newest. Admins get everyone's, others their own. */
  overrides: { checkId: string; at: Date; reason: string }[];
  /** `rate` is from 0 to 1, and null below three reviews. */
  falseAlarms: { rate: number | null; reviews: number };
  holdsByDoc: { path: string; title: string; holds: number }[];
  unanswered: { question: string; times: number }[];
}

export interface HistoryQuery {
  search?: string;
  limit?: number;
  offset?: number;
}

export interface Period {
  since: Date;
  limit?: number;
  verdicts?: Verdict[];
}

export type AskOutcome =
  /** `owner` is the name of whoever has the question. */
  | { kind: "asked"; owner: string }
  | { kind: "noOwner" }
  /** It is not the asker's check, or not an Ask first. */
  | { kind: "notAllowed" };

/** Checks that are counted against the limits and kept, by any way in. */
export interface Replies {
  /**
   * Rejects with RateLimited, InputError or ConnectorError. The caller decides whether a token may
   * read tickets. `result` has the private details back in.
   */
  check(asker: Asker, input: ReplyInput): Promise<{ id: string; result: Result; record: CheckRecord }>;
  /** As `check`, for a person's own words: no markup is read, and it closes their earlier check of that reply. */
  checkOwn(asker: Asker, input: ReplyInput, replaces?: string): Promise<Checked & { row: CheckRow }>;
  /** Whether the link is to a ticket in a connected help desk. */
  isTicket(workspace: string, link: string): boolean;
  ask(asker: Asker, question: QuestionInput): Promise<DocsAnswer>;
  /** The question, and then its answer, come as direct messages in Slack. */
  askOwner(asker: Asker, id: string): Promise<AskOutcome>;
  /** Undefined alike when there is no such check and when it is not the viewer's to open. */
  open(viewer: Viewer, id: string): Promise<OpenedCheck | undefined>;
  /** The asker's own, newest first. */
  recent(asker: Asker, options?: HistoryQuery): Promise<CheckSummary[]>;
  statistics(viewer: Viewer, days?: number): Promise<Statistics>;
  /** Everyone's, newest first, whatever their audience: show them to nobody without `open`. */
  checksCiting(workspace: string, path: string, period: Period): AsyncIterable<StoredCheck>;
}

export interface ReplyDeps {
  db: Db;
  log: Log;
  jobs: Jobs;
  vault: Vault;
  docStore: DocReader;
  allowance: Allowance;
  directory: Directory;
  admins: Admins;
  helpdesksOf(workspace: string): Helpdesk[];
  /** Whether Send anyway is offered. */
  overrides: boolean;
  /** Hears of each stored check, for the metrics. */
  tally(check: { via: string; verdict: Verdict }): void;
  /** Each hears of a reply that has been sent or copied, in the transaction that records it. */
  onFinished: ((check: CheckKey, tx: Db) => Promise<void>)[];
  now(): Date;
}
