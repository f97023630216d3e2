import type { AdditionKey, AdditionRow } from "../../../db/additions.js";
import { DAY_MS } from "../../engine/units.js";
import type { DocStoreDeps } from "../doc-store/dependencies.js";
import type { FixDeps } from "../fixes/dependencies.js";

export type { AdditionKey, AdditionRow };

/** Brings an addition's card up to date, or posts it. */
export const CARD_JOB = "additions.card";
/** Tells one agent what became of an addition. */
export const TELL_JOB = "additions.tell";
/** Finishes an approval or an undoing that its click did not. */
export const WRITE_JOB = "additions.write";

const REVIEW_AFTER_DAYS = 180;

/** Additions are reviewed by the same people, and in the same places, as fixes. */
export interface AdditionDeps extends FixDeps {
  docStore: DocStoreDeps;
}

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function nextReview(now: Date): string {
  return dayOf(new Date(now.getTime() + REVIEW_AFTER_DAYS * DAY_MS));
}

export function isDue({ state, reviewOn }: AdditionRow, now: Date): boolean {
  return state === "applied" && reviewOn <= dayOf(now);
}
