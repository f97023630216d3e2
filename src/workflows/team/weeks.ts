import { DAY_MS } from "../../engine/units.js";

export const WEEK_MS = 7 * DAY_MS;

/** The start of a Monday in UTC: of the week that `at` is in, or of one so many weeks earlier. */
export function weekStart(at: Date, weeksBack = 0): Date {
  const midnight = Math.floor(at.getTime() / DAY_MS) * DAY_MS;
  return new Date(midnight - ((at.getUTCDay() + 6) % 7) * DAY_MS - weeksBack * WEEK_MS);
}

export function dateOf(at: Date): string {
  return at.toISOString().slice(0, 10);
}

/** The date of each Monday from `since`, which is one, to just before `until`. */
export function mondays(since: Date, until: Date): string[] {
  const length = Math.ceil((until.getTime() - since.getTime()) / WEEK_MS);
  return Array.from({ length }, (_, week) => dateOf(new Date(since.getTime() + week * WEEK_MS)));
}
