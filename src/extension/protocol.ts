// What the extension and the server say to each other. Browsers update late, so only add to it.

export const ROUTES_PATH = "/api/extension/";

export interface CheckRequest {
  /** The reply box's text. Every offset in the answer points into it. */
  reply: string;
  customer?: string;
  facts?: Record<string, string>;
  /** The page's address. It is used only if it names a ticket in a connected help desk. */
  page?: string;
  /** An earlier check of the same reply. */
  replaces?: string;
}

export interface Span {
  start: number;
  end: number;
}

/** `stop` marks the words of a Hold or an Ask first. */
export interface Mark extends Span {
  kind: "stop" | "doubt";
}

export interface Edit extends Span {
  text: string;
}

export interface TextRun {
  text: string;
  style?: { bold?: boolean; strike?: boolean };
}

export interface Link {
  title: string;
  /** Always a web address. */
  url?: string;
}

export interface ShownQuote extends Link {
  role: string;
  where: string;
  runs: TextRun[];
}

export interface ShownVerdict {
  verdict: "ALLOW" | "CAUTION" | "HOLD" | "ESCALATE" | "UNAVAILABLE";
  label: string;
}

export interface Correction extends ShownVerdict {
  text: string;
  caveat?: string;
  /** In order, and never overlapping. Empty when the changes could not be placed in the box's text. */
  edits: Edit[];
}

export type SlackAction = "askOwner" | "fix" | "add";

/** A result, in the words and order of its card in Slack. All of it is plain text. */
export interface ShownCheck extends ShownVerdict {
  id: string;
  headline: string;
  also: string[];
  tally?: string;
  ticket?: { label: string; customer: string };
  marks: Mark[];
  quotes: ShownQuote[];
  nearestPages: Link[];
  missingFact?: { name: string; options: string[] };
  correction?: Correction;
  followUps: SlackAction[];
  smallPrint: string[];
}

/** Each route takes `request` by POST, and gives `answer`. */
export interface Routes {
  me: { request: Record<string, never>; answer: { name: string; expiresAt?: string } };
  check: { request: CheckRequest; answer: ShownCheck };
  "follow-up": { request: { check: string; action: SlackAction }; answer: { message: string } };
}
