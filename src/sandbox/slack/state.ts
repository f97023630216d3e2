import type { Attachment, Piece } from "./block-kit.js";

export interface Person {
  /** How tests and the page name this person: "agent", "owner". */
  role: string;
  id: string;
  teamId: string;
  name: string;
  handle: string;
  email: string;
  title: string;
  isAdmin?: boolean;
  isGuest?: boolean;
  isBot?: boolean;
  deleted?: boolean;
}

export interface Group {
  id: string;
  handle: string;
  name: string;
  members: string[];
}

export interface Channel {
  /** How tests name this channel: "support", "shared". */
  place: string;
  id: string;
  name: string;
  topic: string;
  kind: "public" | "private" | "im";
  members: string[];
  isShared?: boolean;
  isPendingShared?: boolean;
  isArchived?: boolean;
}

export interface MessageContent {
  text: string;
  blocks: Piece[];
  attachments: Attachment[];
}

export interface PostedMessage extends MessageContent {
  channel: string;
  ts: string;
  user: string;
  threadTs?: string;
  /** The one person who sees an ephemeral message. */
  onlyFor?: string;
  /** The name that the app posted under, in place of its own. */
  username?: string;
  editedTs?: string;
  deleted?: boolean;
  /** The workspace's revision when this last changed. */
  revision: number;
}

export interface ViewContent {
  type: "modal" | "home";
  blocks: Piece[];
  title?: Piece;
  submit?: Piece;
  close?: Piece;
  callback_id?: string;
  external_id?: string;
  private_metadata?: string;
  clear_on_close?: boolean;
  notify_on_close?: boolean;
}

/** What a person put in a field: text, or the ids or option values chosen. */
export type FieldValue = string | string[];
/** By block id, then action id. */
export type FieldValues = Record<string, Record<string, FieldValue>>;

export interface View {
  id: string;
  user: string;
  hash: string;
  content: ViewContent;
  entries: FieldValues;
  /** By block id. */
  errors: Record<string, string>;
  revision: number;
}

export interface Upload {
  id: string;
  name: string;
  user: string;
  bytes: Uint8Array;
}
