import { byPath } from "../by-path.js";
import type { Doc, Passage } from "../doc.js";
import { addMatches, leadingSlots, MATCHED, type Matches } from "./totals.js";

export interface Hit {
  passage: Passage;
  score: number;
}

/** Terms and their weights. */
export type Query = Map<string, number>;

/** One audience's view of the index. */
export class Searcher {
  readonly #known = new Map<string, Matches>();

  constructor(
    readonly passages: readonly (Passage | undefined)[],
    private readonly lookUp: (term: string) => Matches,
  ) {}

  matches(term: string): Matches {
    const matches = this.#known.get(term) ?? this.lookUp(term);
    // Replies hold any number of words that no doc does.
    if (matches.slots.length > 0) this.#known.set(term, matches);
    return matches;
  }

  /** Adds to `totals`, which the result then holds. */
  score(query: Query, totals: Float32Array = new Float32Array(this.passages.length)): SearchScores {
    for (const [term, weight] of query) addMatches(totals, this.matches(term), weight);
    return new SearchScores(this, totals);
  }
}

/** Every passage's score for one query. Ties go by path and place, never by slot. */
export class SearchScores {
  constructor(
    private readonly searcher: Searcher,
    readonly totals: Float32Array,
  ) {}

  /** Best first; only passages that matched. */
  best(limit: number, among: number[] = leadingSlots(this.totals, limit)): Hit[] {
    return this.#top(limit, MATCHED, among);
  }

  /** The best passage of each of the best docs, among those that score at least `least`. */
  bestOfEachDoc(limit: number, least: number): Hit[] {
    const { totals } = this;
    const byDoc = new Map<Doc, Hit>();
    for (let slot = 0; slot < totals.length; slot++) {
      const score = totals[slot] as number;
      if (score < least) continue;
      const hit = { passage: this.searcher.passages[slot] as Passage, score };
      const held = byDoc.get(hit.passage.doc);
      if (!held || bestFirst(hit, held) < 0) byDoc.set(hit.passage.doc, hit);
    }
    return [...byDoc.values()].sort(bestFirst).slice(0, limit);
  }

  /** Passages outside a doc that hold the terms, rarest first, until few enough are left to read. */
  holding(terms: string[], outside: Doc, limit: number): Hit[] {
    const lists = [...new Set(terms)].map((term) => this.searcher.matches(term).slots);
    const [rarest, ...others] = lists.sort((a, b) => a.length - b.length);
    let left = rarest?.filter((slot) => this.searcher.passages[slot]?.doc !== outside) ?? new Int32Array();
    for (const slots of others) {
      if (left.length <= limit) break;
      const held = new Uint8Array(this.totals.length);
      for (let at = 0; at < slots.length; at++) held[slots[at] as number] = 1;
      left = left.filter((slot) => held[slot]);
    }
    return this.#top(limit, 0, left);
  }

  #top(limit: number, least: number, among: Iterable<number>): Hit[] {
    const hits: Hit[] = [];
    for (const slot of among) {
      const score = this.totals[slot] as number;
      if (score >= least) hits.push({ passage: this.searcher.passages[slot] as Passage, score });
    }
    return hits.sort(bestFirst).slice(0, limit);
  }
}

export function bestFirst(a: Hit, b: Hit): number {
  // A difference would be a new number on the heap, for each of many thousand comparisons.
  if (a.score !== b.score) return a.score > b.score ? -1 : 1;
  return byPath(a.passage.doc, b.passage.doc) || inDocOrder(a.passage, b.passage);
}

function inDocOrder({ sentences: [a] }: Passage, { sentences: [b] }: Passage): number {
  // The pieces of one long table row share a start.
  return (a?.start ?? 0) - (b?.start ?? 0) || byPath({ path: a?.text ?? "" }, { path: b?.text ?? "" });
}
