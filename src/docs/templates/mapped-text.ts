import type { Span } from "../../engine/reading.js";

/** A text made from a source, with the way back. */
export class MappedText {
  text = "";
  readonly #pieces: { at: number; source: Span; copied: boolean }[] = [];

  constructor(readonly source: string) {}

  copy(start: number, end: number): void {
    if (end <= start) return;
    this.#pieces.push({ at: this.text.length, source: { start, end }, copied: true });
    this.text += this.source.slice(start, end);
  }

  /** Adds words that stand for the whole of `source`. */
  write(words: string, source: Span): void {
    if (!words) return;
    this.#pieces.push({ at: this.text.length, source, copied: false });
    this.text += words;
  }

  sourceOf({ start, end }: Span): Span {
    const from = this.#sourceAt(start).start;
    return { start: from, end: Math.max(from + 1, this.#sourceAt(end - 1).end) };
  }

  #sourceAt(offset: number): Span {
    let low = 0;
    for (let high = this.#pieces.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((this.#pieces[middle]?.at ?? 0) <= offset) low = middle;
      else high = middle;
    }
    const { at = 0, source = { start: 0, end: 0 }, copied = false } = this.#pieces[low] ?? {};
    return copied ? { start: source.start + offset - at, end: source.start + offset - at + 1 } : source;
  }
}
