import type { Verdict } from "./result.js";

/** What people see in place of the codes. */
export const VERDICT_LABELS: Record<Verdict, string> = {
  ALLOW: "Good to send",
  CAUTION: "Double-check",
  HOLD: "Hold",
  ESCALATE: "Ask first",
  UNAVAILABLE: "Couldn't check",
};

const MILDEST_FIRST: Verdict[] = ["ALLOW", "CAUTION", "HOLD", "ESCALATE", "UNAVAILABLE"];

export function isWorse(verdict: Verdict, than: Verdict): boolean {
  return MILDEST_FIRST.indexOf(verdict) > MILDEST_FIRST.indexOf(than);
}

/** The first on a tie. */
export function mostSevere<T extends { verdict: Verdict }>(items: readonly T[]): T | undefined {
  return items.reduce<T | undefined>(
    (worst, item) => (!worst || isWorse(item.verdict, worst.verdict) ? item : worst),
    undefined,
  );
}
