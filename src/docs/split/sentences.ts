import type { Span } from "../../engine/reading.js";
import { splitSentences } from "../../language/sentences.js";
import { type LinkTargets, readInline } from "./inline.js";

export interface Sentence extends Span {
  text: string;
}

const MAX_SENTENCE = 1500;
const MAX_RUN = 20_000;

/** Cuts a stretch into pieces of at most `size`, after a sentence or clause where it can. */
export function* cutUp(text: string, span: Span, size: number): Generator<Span> {
  let { start } = span;
  while (span.end - start > size) {
    const window = text.slice(start, start + size);
    const cuts = [" | ", ". ", "; ", ", ", " "].map((mark) => window.lastIndexOf(mark) + mark.length);
    const end =
      start + (cuts.find((cut) => cut > size / 2) ?? size - Number(/[\uD800-\uDBFF]$/.test(window)));
    yield { start, end };
    start = end;
  }
  yield { start, end: span.end };
}

/** The sentences of a run of Markdown, a batch at a time. */
export function* sentencesOf(text: string, run: Span, targets: LinkTargets): Generator<Sentence[]> {
  for (const piece of cutUp(text, run, MAX_RUN)) {
    const plain = readInline(text.slice(piece.start, piece.end), targets);
    const sentences: Sentence[] = [];
    for (const span of splitSentences(plain.text).flatMap((whole) => [
      ...cutUp(plain.text, whole, MAX_SENTENCE),
    ])) {
      const words = plain.text.slice(span.start, span.end).trim();
      if (!/[\p{L}\p{N}]/u.test(words)) continue;
      const source = plain.sourceOf(span);
      const start = piece.start + source.start;
      sentences.push({ start, end: piece.start + source.end, text: words });
    }
    yield sentences;
  }
}
