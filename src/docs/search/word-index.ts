import type { Passage } from "../doc.js";

/** A posting is a slot and the term's count there, in one small integer. */
const COUNTS = 32;
const K1 = 1.2;
const B = 0.5;

export interface Hit {
  passage: Passage;
  score: number;
}

/** Terms and their weights. */
export type Query = Map<string, number>;

/** Docs with one audience. Its totals are whole numbers, so that no order of adding can change them. */
export interface Circle {
  audience: string[];
  docs: number;
  /** Characters that its passages would take from the budget. */
  size: number;
  passages: number;
  terms: number;
}

/**
 * BM25 over passages. Search libraries keep one set of statistics for all that they hold, so a
 * restricted doc would sway everyone's scores; here they are counted over what the asker may see.
 */
export class WordIndex {
  readonly #postings = new Map<string, number[]>();
  readonly #passages: (Passage | undefined)[] = [];
  readonly #lengths: number[] = [];
  /** Unset while a slot is not yet shown, or removed. */
  readonly #circles: (Circle | undefined)[] = [];
  #removed: number[] = [];
  #free: number[] = [];

  /** The passage stays out of searches until its slot is shown. */
  add(passage: Passage, terms: string[]): number {
    const slot = this.#free.pop() ?? this.#passages.length;
    this.#passages[slot] = passage;
    this.#lengths[slot] = terms.length;
    this.#circles[slot] = undefined;
    for (const term of terms) {
      const postings = this.#postings.get(term);
      const last = postings?.at(-1) ?? -1;
      if (!postings) this.#postings.set(term, [slot * COUNTS + 1]);
      else if (Math.floor(last / COUNTS) !== slot) postings.push(slot * COUNTS + 1);
      else if (last % COUNTS < COUNTS - 1) postings[postings.length - 1] = last + 1;
    }
    return slot;
  }

  show(slots: number[], circle: Circle | undefined): void {
    for (const slot of slots) {
      const [from, length] = [this.#circles[slot], this.#lengths[slot] ?? 0];
      if (from) [from.passages, from.terms] = [from.passages - 1, from.terms - length];
      if (circle) [circle.passages, circle.terms] = [circle.passages + 1, circle.terms + length];
      this.#circles[slot] = circle;
    }
  }

  /** Postings are swept only once half are dead, so that removing costs little on average. */
  remove(slots: number[]): void {
    this.show(slots, undefined);
    for (const slot of slots) {
      this.#passages[slot] = undefined;
      this.#removed.push(slot);
    }
    if (this.#removed.length * 2 < this.#passages.length) return;
    for (const [term, postings] of this.#postings) {
      const kept = postings.filter((posting) => this.#passages[Math.floor(posting / COUNTS)]);
      if (kept.length > 0) this.#postings.set(term, kept);
      else this.#postings.delete(term);
    }
    [this.#free, this.#removed] = [this.#free.concat(this.#removed), []];
  }

  /** Good until the index next changes. */
  searcher(circles: Circle[]): Searcher {
    const seen = new Set<Circle | undefined>(circles);
    const count = circles.reduce((sum, circle) => sum + circle.passages, 0);
    const average = circles.reduce((sum, circle) => sum + circle.terms, 0) / count || 1;
    return new Searcher(this.#passages, (term) => {
      const postings = this.#postings.get(term) ?? [];
      const slots = new Int32Array(postings.length);
      const scores = new Float32Array(postings.length);
      let found = 0;
      let allowed: Circle | undefined = circles[0];
      for (const posting of postings) {
        const slot = (posting / COUNTS) | 0;
        const circle = this.#circles[slot];
        if (!circle || (circle !== allowed && !seen.has(circle))) continue;
        allowed = circle;
        const times = posting % COUNTS;
        slots[found] = slot;
        scores[found++] =
          (times * (K1 + 1)) / (times + K1 * (1 - B + (B * (this.#lengths[slot] ?? 0)) / average));
      }
      return {
        slots: slots.subarray(0, found),
        scores,
        rarity: Math.log(1 + (count - found + 0.5) / (found + 0.5)),
      };
    });
  }
}

interface Matches {
  slots: Int32Array;
  scores: Float32Array;
  rarity: number;
}

/** One person's view of the index, for one check. */
export class Searcher {
  readonly #known = new Map<string, Matches>();
  readonly #totals: Float32Array;

  constructor(
    private readonly passages: readonly (Passage | undefined)[],
    private readonly lookUp: (term: string) => Matches,
  ) {
    this.#totals = new Float32Array(passages.length);
  }

  matches(term: string): Matches {
    const matches = this.#known.get(term) ?? this.lookUp(term);
    this.#known.set(term, matches);
    return matches;
  }

  /** Best first. */
  search(query: Query, limit: number): Hit[] {
    const totals = this.#totals.fill(0);
    for (const [term, weight] of query) {
      const { slots, scores, rarity } = this.matches(term);
      const worth = weight * rarity;
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        totals[slot] = (totals[slot] as number) + worth * (scores[at] as number);
      }
    }
    let hits: Hit[] = [];
    let floor = Number.MIN_VALUE;
    for (let slot = 0; slot < totals.length; slot++) {
      const score = totals[slot] as number;
      if (score < floor) continue;
      hits.push({ passage: this.passages[slot] as Passage, score });
      if (hits.length < limit * 3) continue;
      hits = hits.sort(bestFirst).slice(0, limit);
      floor = hits.at(-1)?.score ?? floor;
    }
    return hits.sort(bestFirst).slice(0, limit);
  }

  /** The passages that hold every term, in no order. */
  holdingAll(terms: string[]): Passage[] {
    const lists = [...new Set(terms)].map((term) => this.matches(term).slots);
    const [rarest] = lists.sort((a, b) => a.length - b.length);
    if (!rarest?.length) return [];
    const counts = this.#totals.fill(0);
    for (const slots of lists) for (const slot of slots) counts[slot] = (counts[slot] as number) + 1;
    return [...rarest]
      .filter((slot) => counts[slot] === lists.length)
      .map((slot) => this.passages[slot] as Passage);
  }
}

export function bestFirst(a: Hit, b: Hit): number {
  return b.score - a.score || inDocOrder(a.passage, b.passage);
}

export function inDocOrder(a: Passage, b: Passage): number {
  if (a.doc.path !== b.doc.path) return a.doc.path < b.doc.path ? -1 : 1;
  return (a.sentences[0]?.start ?? 0) - (b.sentences[0]?.start ?? 0);
}
