import type { DocMeta } from "../engine/doc-meta.js";
import type { Citation, Span } from "../engine/reading.js";

/** One version of a doc. */
export interface Doc {
  path: string;
  /** Of `text`. */
  hash: string;
  /** A text file as decoded, front matter included, so lines match; other formats as Markdown. */
  text: string;
  meta: DocMeta;
}

export interface UnreadableDoc {
  path: string;
  /** What people know it as, when that is not its path. */
  name?: string;
  /** Why, and what to do about it. */
  cause: string;
  /** Its last readable text, if it had one. */
  lastText?: string;
  audience: string[];
}

/** A sentence, list item or table row. The span is in the doc's text. */
export interface DocSentence extends Span {
  line: number;
  /** Its words without markup. A table row reads `header: cell | header: cell`. */
  text: string;
  /** Part of it could not be filled in, so it decides nothing. */
  hole?: boolean;
}

/** A sentence of a note or warning, with the headings of the place where it stands. */
export interface DocNote extends DocSentence {
  headings: string[];
}

/** A short stretch of a doc, with what gives it meaning. */
export interface Passage {
  doc: Doc;
  /** Outermost first; a bold line that acts as a heading is one. */
  headings: string[];
  /** Parent bullets and lead-ins that stand before `sentences`. */
  lead: DocSentence[];
  /** The doc's own status lines: effective date, "pending approval", "supersedes". */
  status: DocSentence[];
  /** Notes and warnings elsewhere in the doc that govern it, such as a plan limit at the head of the page. */
  notes: DocNote[];
  sentences: DocSentence[];
}

export function cite(doc: Doc, first: DocSentence, last: DocSentence = first): Citation {
  const { start, line } = first;
  return {
    path: doc.path,
    hash: doc.hash,
    line,
    start,
    end: last.end,
    quote: doc.text.slice(start, last.end),
    columns: columnsOf(first),
  };
}

function columnsOf({ text }: DocSentence): string[] | undefined {
  const headers = text.split(" | ").flatMap((cell) => /^(.+?): /.exec(cell)?.[1] ?? []);
  return headers.length > 1 ? headers : undefined;
}
