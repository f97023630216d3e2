import type { Passage } from "../docs/doc.js";
import type { Facts, OpenQuestion, Reading, Span } from "../engine/reading.js";
import type { ReaderName } from "../engine/result.js";

/** Already masked. With an empty `reply`, the reader answers the question in `customer`. */
export interface ReadRequest {
  reply: string;
  customer: string;
  facts: Facts;
  /** Best first. */
  passages: Passage[];
  /** Searches the same docs once more, for a second look. */
  search?(queries: string[]): Passage[];
  /** The only parts of the reply that need reading. A reader may read the rest too. */
  only?: Span[];
}

export interface ReadOutcome {
  reading: Reading;
  reader: ReaderName;
  notices: string[];
}

/** One sentence of the reply, and each claim in it that the docs answer otherwise. */
export interface Mend {
  sentence: string;
  faults: { words: string; problem: string; answer: string; quote: string }[];
}

export interface RewriteRequest {
  reply: string;
  mends: Mend[];
}

/** A sentence of a doc, with what gives it its meaning. */
export interface DocExcerpt {
  /** The doc's title first. */
  headings: string[];
  isMacro: boolean;
  around: string[];
  /** As it is written, markup included. */
  sentence: string;
  answer: string;
}

export interface FixRequest {
  /** Whether the doc gains a sentence, or has its own corrected. */
  kind: "exception" | "correction";
  doc: DocExcerpt;
  source: DocExcerpt;
}

/** All masked. */
export interface GeneraliseRequest {
  /** Something that was said about one customer's case. */
  statement: string;
  context: string[];
  /** Sentences that already wait to be added to the docs. */
  waiting: string[];
}

export interface Generalised {
  sentence?: string;
  /** The one of `waiting` that is on the same gap. */
  sameAs?: string;
}

/** Already limited to docs that the asker may see. */
export interface CompareRequest {
  /** The passages whose every line is to be compared. */
  part: Passage[];
  /** Passages of other docs that may be on the same things. */
  related: Passage[];
}

export interface Reader {
  read(request: ReadRequest): Promise<ReadOutcome>;
  /** The questions that docs seem to answer differently, or undefined with no model to ask. */
  compare(request: CompareRequest): Promise<OpenQuestion[] | undefined>;
  /** One new sentence per mend, or undefined when it cannot write them. */
  rewrite(request: RewriteRequest): Promise<string[] | undefined>;
  /** A statement as it would hold for any customer. Undefined with no model to ask. */
  generalise(request: GeneraliseRequest): Promise<Generalised | undefined>;
  /** A doc fix's sentence. Null when a model sees no true one, and undefined with no model to ask. */
  wordFix(request: FixRequest): Promise<string | null | undefined>;
}
