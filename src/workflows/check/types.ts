import type { Library } from "../../docs/library.js";
import type { Audience } from "../../engine/doc-meta.js";
import type { Facts } from "../../engine/reading.js";
import type { Result } from "../../engine/result.js";
import type { Secrets } from "../../language/masking.js";
import type { Reader, ReadOutcome } from "../../readers/reader.js";

export interface CheckInput {
  draft: string;
  customer?: string;
  facts?: Facts;
  at: Date;
  audience: Audience;
  /** Group membership could not be looked up, so the check is at best Double-check. */
  audienceUnknown?: boolean;
}

export interface CheckDeps {
  library: Library;
  reader: Reader;
}

export interface SavedReading extends ReadOutcome {
  /** The text that was read. */
  reply: string;
  /** The text that search was run on: the draft, for a suggestion that only swaps a value. */
  searched: string;
  /** Of the passages that it was read against. */
  fingerprint: string;
}

/** All that is kept of a check. It is masked and plain JSON, so it is safe to store. */
export interface CheckRecord {
  customer: string;
  facts: Facts;
  result: Result;
  readings: SavedReading[];
}

export interface Checked {
  /** With the private details back in, for the person who asked. */
  result: Result;
  record: CheckRecord;
  /** What was masked. Keep it sealed, and only while a reply may still be sent. */
  secrets: Secrets;
}
