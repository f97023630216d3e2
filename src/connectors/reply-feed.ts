export type ReplyAuthor =
  | { kind: "member"; id: string }
  /** A help desk's agent, who is found in Slack by their address. */
  | { kind: "agent"; name: string; email?: string }
  | { kind: "ai"; name: string };

/** Something that the team said where a customer can read it. */
export interface SentReply {
  /** Unique in its source. */
  id: string;
  /** In a help desk. */
  ticket?: string;
  /** In a channel: the thread that it is in. */
  thread?: string;
  /** Plain text. Empty once it is deleted. */
  text: string;
  at: Date;
  /** When it last changed, or else when it was sent. */
  asOf: Date;
  author: ReplyAuthor;
}

export interface ReplyPage {
  replies: SentReply[];
  /** Where to go on from, once this page and those before it are stored. */
  cursor?: Date;
}

/** A source of sent replies, without notes or customers' words. */
export interface ReplyFeed {
  name: string;
  label: string;
  /** What was sent or changed since `from`. Pages may overlap, and reach further back. */
  pages(from: Date, now: Date): AsyncIterable<ReplyPage>;
}
