// Arithmetic on a query's totals: one score for each passage, by its slot in the index.

/** The least score of a passage that matched. */
export const MATCHED = Number.MIN_VALUE;

/** The visible passages that hold a term. */
export interface Matches {
  slots: Int32Array;
  scores: Float32Array;
  rarity: number;
}

/** Search spends most of its time here. Four postings to a turn of the loop take about half as long as one. */
export function addMatches(totals: Float32Array, { slots, scores, rarity }: Matches, weight: number): void {
  const worth = weight * rarity;
  const add = (at: number): void => {
    const slot = slots[at] as number;
    totals[slot] = (totals[slot] as number) + worth * (scores[at] as number);
  };
  let at = 0;
  for (const last = slots.length - 4; at <= last; at += 4) {
    add(at);
    add(at + 1);
    add(at + 2);
    add(at + 3);
  }
  for (; at < slots.length; at++) add(at);
}

/** The slots with the best `limit` scores, and any that tie with them. */
export function leadingSlots(totals: Float32Array, limit: number): number[] {
  const slots: number[] = [];
  // The best scores so far gather at the end, and the floor rises each time that the rest fills up.
  const best = new Float32Array(limit * 2);
  let room = best.length;
  let floor = MATCHED;
  for (let slot = 0, count = totals.length; slot < count; slot++) {
    const score = totals[slot] as number;
    if (score < floor) continue;
    slots.push(slot);
    best[--room] = score;
    if (room > 0) continue;
    room = limit;
    floor = best.sort()[limit] as number;
  }
  const cut = best.sort()[limit] as number;
  return slots.filter((slot) => (totals[slot] as number) >= cut);
}

export function scaled(scores: Float32Array, share: number): Float32Array {
  const result = new Float32Array(scores.length);
  for (let slot = 0; slot < result.length; slot++) result[slot] = (scores[slot] as number) * share;
  return result;
}
