import type { Passage } from "../doc.js";
import { Searcher } from "./searcher.js";
import type { Matches } from "./totals.js";

/** A posting is a slot and the term's count there, in one small integer. */
const COUNTS = 32;
const K1 = 1.2;
const B = 0.5;
const KEPT_SEARCHERS = 4;

/** Docs with one audience. Its totals are whole numbers, so that no order of adding can change them. */
export interface AudienceStats {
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
  readonly #audienceStats: (AudienceStats | undefined)[] = [];
  readonly #searchers = new Map<string, Searcher>();
  #removed: number[] = [];
  #free: number[] = [];

  /** The passage stays out of searches until its slot is shown. */
  add(passage: Passage, terms: string[]): number {
    const slot = this.#free.pop() ?? this.#passages.length;
    this.#passages[slot] = passage;
    this.#lengths[slot] = terms.length;
    this.#audienceStats[slot] = undefined;
    for (const term of terms) {
      const postings = this.#postings.get(term);
      const last = postings?.at(-1) ?? -1;
      if (!postings) this.#postings.set(term, [slot * COUNTS + 1]);
      else if (Math.floor(last / COUNTS) !== slot) postings.push(slot * COUNTS + 1);
      else if (last % COUNTS < COUNTS - 1) postings[postings.length - 1] = last + 1;
    }
    return slot;
  }

  show(slots: number[], stats: AudienceStats | undefined): void {
    this.#searchers.clear();
    for (const slot of slots) {
      const [from, length] = [this.#audienceStats[slot], this.#lengths[slot] ?? 0];
      if (from) [from.passages, from.terms] = [from.passages - 1, from.terms - length];
      if (stats) [stats.passages, stats.terms] = [stats.passages + 1, stats.terms + length];
      this.#audienceStats[slot] = stats;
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

  /** Good until the index next changes, and kept till then for the next check by the same audience. */
  searcher(audienceStats: AudienceStats[]): Searcher {
    const key = JSON.stringify(audienceStats.map(({ audience }) => audience));
    let searcher = this.#searchers.get(key);
    if (!searcher) {
      const seen = new Set<AudienceStats | undefined>(audienceStats);
      const count = audienceStats.reduce((sum, stats) => sum + stats.passages, 0);
      const average = audienceStats.reduce((sum, stats) => sum + stats.terms, 0) / count || 1;
      // Zero hides a slot.
      const damping = new Float32Array(this.#passages.length);
      this.#audienceStats.forEach((stats, slot) => {
        if (seen.has(stats)) damping[slot] = K1 * (1 - B + (B * (this.#lengths[slot] ?? 0)) / average);
      });
      searcher = new Searcher(this.#passages, (term) =>
        matchesOf(this.#postings.get(term) ?? [], damping, count),
      );
    }
    this.#searchers.delete(key);
    this.#searchers.set(key, searcher);
    for (const stale of [...this.#searchers.keys()].slice(0, -KEPT_SEARCHERS)) this.#searchers.delete(stale);
    return searcher;
  }
}

function matchesOf(postings: number[], damping: Float32Array, passages: number): Matches {
  const slots = new Int32Array(postings.length);
  const scores = new Float32Array(postings.length);
  let found = 0;
  for (const posting of postings) {
    const slot = (posting / COUNTS) | 0;
    const times = posting - slot * COUNTS;
    const damped = damping[slot];
    if (!damped) continue;
    slots[found] = slot;
    scores[found++] = (times * (K1 + 1)) / (times + damped);
  }
  return {
    slots: slots.subarray(0, found),
    scores,
    rarity: Math.log(1 + (passages - found + 0.5) / (found + 0.5)),
  };
}
