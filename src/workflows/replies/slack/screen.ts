import type { Facts } from "../../../engine/reading.js";
import type { DocsAnswer, Quote, Result, Verdict } from "../../../engine/result.js";
import type { Channel } from "../../ports.js";
import type { OwnerQuestion } from "../ask-owner.js";
import type { AnswerGiven } from "../owner-answer.js";
import type { Destination, Feedback, TicketRef } from "../types.js";

/** What can still be done about a flag, whatever became of the reply. */
export interface FollowUp {
  id: string;
  flagged: boolean;
  feedback: Feedback | null;
  canFix: boolean;
  canAsk: boolean;
  /** It has a statement that no doc backs. */
  canAdd: boolean;
  /** The name of whoever was asked about it. */
  askedOwner?: string;
}

export interface CheckedScreen extends FollowUp {
  kind: "checked";
  result: Result;
  customer: string;
  facts: Facts;
  ticket: TicketRef | null;
  canOverride: boolean;
  /** It was about to be approved or sent, and came out worse or what it rested on had changed. */
  worsened?: {
    was: Verdict;
    step: "approve" | "send";
    changedDocs: string[];
    changedQuotes?: Quote[];
    newQuotes?: Quote[];
  };
}

export interface ApprovedScreen extends FollowUp {
  kind: "approved";
  text: string;
  verdict: Verdict;
  headline: string;
  overridden: boolean;
  /** Only where the bot can post. */
  channel?: Channel & { inThread: boolean };
  ticket: TicketRef | null;
  /** The number of the next attempt to send. */
  attempt: number;
  trouble?:
    | { state: "failed" | "unknown"; cause: string }
    | { state: "outsidersJoined" }
    | { state: "customerWrote"; message: string };
}

export interface SentScreen extends FollowUp {
  kind: "sent";
  destination: Destination;
  channel?: Channel & { inThread: boolean };
  ticket: TicketRef | null;
}

/** Gives the agent's words back. With an `id`, they are stored and can be edited or tried again. */
export interface UncheckedScreen {
  kind: "unchecked";
  id?: string;
  text: string;
  isQuestion?: boolean;
  problem: string;
  /** The words themselves must change. */
  needsEdit?: boolean;
  retryAt?: Date;
}

export interface AnswerScreen {
  kind: "answer";
  question: string;
  answer: DocsAnswer;
}

/** Leaves the card that was clicked as it is. */
export interface RefusedScreen {
  kind: "refused";
  why:
    | "outsider"
    | "missing"
    | "expired"
    | "replaced"
    | "closed"
    | "notAllowed"
    | "noOwner"
    | "answered"
    | "notADraft"
    | "wrongKey";
}

export interface OwnerQuestionScreen extends OwnerQuestion {
  kind: "ownerQuestion";
}

/** For the agent, and as a receipt for the owner. */
export interface OwnerAnswerScreen extends Omit<AnswerGiven, "kind"> {
  kind: "ownerAnswer" | "ownerAnswered";
  /** The other person's name. */
  name: string;
}

/** What to show someone next. */
export type Screen =
  | CheckedScreen
  | ApprovedScreen
  | SentScreen
  | UncheckedScreen
  | AnswerScreen
  | RefusedScreen
  | OwnerQuestionScreen
  | OwnerAnswerScreen
  | { kind: "dismissed" };

export function refuse(why: RefusedScreen["why"]): RefusedScreen {
  return { kind: "refused", why };
}

export const MEMBERS_ONLY =
  "SureSend is only for full members of this workspace, not guests or other organisations.";
