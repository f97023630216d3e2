import type { Passage } from "../docs/doc.js";
import type { Facts, Reading } from "../engine/reading.js";
import type { ReaderName } from "../engine/result.js";

/** Already masked. With an empty `reply`, the reader answers the question in `customer`. */
export interface ReadRequest {
  reply: string;
  customer: string;
  facts: Facts;
  /** Best first. */
  passages: Passage[];
}

export interface ReadOutcome {
  reading: Reading;
  reader: ReaderName;
  notices: string[];
}

export interface RewriteRequest {
  reply: string;
  /** One sentence of the reply each, with what is wrong and the quotes that say so. */
  mends: { sentence: string; problem: string; quotes: string[] }[];
}

export interface Reader {
  read(request: ReadRequest): Promise<ReadOutcome>;
  /** One new sentence per mend, or undefined when it cannot write them. */
  rewrite(request: RewriteRequest): Promise<string[] | undefined>;
}
