import type { Verdict } from "../src/engine/result.js";
import { VERDICT_LABELS } from "../src/engine/verdicts.js";

export const VERDICT_ICONS: Record<Verdict, string> = {
  ALLOW: "✅",
  CAUTION: "⚠️",
  HOLD: "🛑",
  ESCALATE: "🙋",
  UNAVAILABLE: "🚧",
};

/** In mrkdwn: the icon, then the verdict's name in bold. */
export function verdictBadge(verdict: Verdict): string {
  return `${VERDICT_ICONS[verdict]} *${VERDICT_LABELS[verdict]}*`;
}
