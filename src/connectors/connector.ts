import type { DocMeta } from "../engine/doc-meta.js";
import type { Facts } from "../engine/reading.js";
import type { ReplyFeed } from "./reply-feed.js";

interface Listed {
  /** Stable through renames, and unique in its source: "articles/360001". */
  key: string;
  meta: Partial<DocMeta> & Pick<DocMeta, "title">;
  /** The restricted part that it is in. It is left out until an admin gives that part an audience. */
  section?: { id: string; name: string };
}

export interface SourceDoc extends Listed {
  format: "html" | "markdown";
  body: string;
}

/** A file of any format that a docs folder may hold. A zip gives many docs. */
export interface SourceFile extends Listed {
  format: "file";
  /** Says what format it is in: "pdf". */
  extension: string;
  bytes: Uint8Array;
}

/** A doc that is at the source, but could not be had. */
export interface UnreadableItem extends Listed {
  format: "unreadable";
  /** Why, and what to do about it. */
  cause: string;
}

export type SourceContent = SourceDoc | SourceFile | UnreadableItem;

/** `unchanged` is only for a key in `SyncRequest.held`. */
export interface KeyState {
  key: string;
  state: "unchanged" | "gone";
}

/** Stored once everything before it is, even if the list then fails. */
export interface Checkpoint {
  cursor: string;
  /** The list holds only what changed, so a doc that it leaves out is kept. */
  changesOnly?: boolean;
}

export type SourceItem = SourceContent | KeyState | Checkpoint;

export interface SyncRequest {
  /** The last checkpoint's. Without one, the source lists everything. */
  cursor?: string;
  /** The keys of the docs that are stored. */
  held?: ReadonlySet<string>;
  /** Someone has asked for it, so no hint that a doc is unchanged should be taken on trust. */
  thorough?: boolean;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): Promise<void> | void;
}

/** Somewhere that docs live. */
export interface DocSource {
  /** Starts the path of each of its docs: "zendesk". */
  name: string;
  label: string;
  /** Every doc in force. Throws if the list could be incomplete, so that nothing is removed. */
  list(request?: SyncRequest): AsyncIterable<SourceItem>;
}

export interface HelpdeskAgent {
  id: string;
  name: string;
}

export interface Ticket {
  id: string;
  url: string;
  lastCustomerMessage?: { id: string; text: string };
  facts: Facts;
  /** The customer is in a live chat, which a public reply may not reach. */
  mayMissChat?: boolean;
}

export interface TicketReply {
  ticket: string;
  agent: HelpdeskAgent;
  text: string;
  visibility: "public" | "note";
  /** Names this attempt, the same on every try. */
  attempt: string;
  /** When the attempt was first recorded. */
  since: Date;
}

export type SendOutcome = { state: "sent" } | { state: "failed" | "unknown"; cause: string };

export interface Helpdesk {
  name: string;
  label: string;
  /** The ticket's id, if the link is to this help desk. The link itself is never fetched. */
  ticketIn(link: string): string | undefined;
  agentByEmail(email: string): Promise<HelpdeskAgent | undefined>;
  /**
   * Undefined alike when there is no such ticket and when the help desk keeps it from `agent`.
   * With `until`, the customer's later messages are passed over.
   */
  ticket(id: string, agent?: HelpdeskAgent, until?: Date): Promise<Ticket | undefined>;
  /** Goes out once: after a timeout it looks before it tries again. Never rejects. */
  send(reply: TicketReply): Promise<SendOutcome>;
  /** Whether an earlier attempt arrived. */
  arrived(reply: TicketReply): Promise<boolean>;
}

/** A service failed or refused. The message says which and what to do, and holds no secret. */
export class ConnectorError extends Error {
  override name = "ConnectorError";
}

/** What one service brings. */
export interface Connector {
  source?: DocSource;
  helpdesk?: Helpdesk;
  feed?: ReplyFeed;
}

/** What a help desk can sync. */
export const HELPDESK_DOCS = ["articles", "macros"] as const;

export type HelpdeskDocs = (typeof HELPDESK_DOCS)[number];

/** The longest rate limit that is waited out, in milliseconds. */
export const PATIENCE = { person: 10_000, sync: 90_000 };
