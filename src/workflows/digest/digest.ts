import { countByAgentAndWeek } from "../../../db/reply-counts.js";
import type { ShownDoc } from "../../../db/schema/fixes.js";
import { type FixDeps, recentSince } from "../fixes/dependencies.js";
import { visibleChecks } from "../replies/statistics.js";
import { byWeek, checkedIn, WEEKS_SHOWN, type WeekFigures } from "../team/figures.js";
import { dateOf, weekStart } from "../team/weeks.js";
import { type Remedy, topRemedies } from "./remedies.js";

export const DIGEST_JOB = "digest.post";

/** It has no agent and no reply's words in it, and draws only on docs that everyone may see. */
export interface Digest {
  week: WeekFigures;
  /** Oldest first, ending with `week`. */
  trend: WeekFigures[];
  remedies: Remedy[];
  shown: ShownDoc[];
}

/** The date of the Monday of the last whole week. */
export function lastWeek(now: Date): string {
  return dateOf(weekStart(now, 1));
}

/** Of the last whole week. Undefined when it had no replies. */
export async function digestOf(workspace: string, deps: FixDeps): Promise<Digest | undefined> {
  const now = deps.now();
  const [since, until] = [weekStart(now, WEEKS_SHOWN), weekStart(now)];
  const library = await deps.docs.open(workspace);
  const scope = await visibleChecks(deps.db, { workspace, groups: [] }, since, library);
  const trend = byWeek(await countByAgentAndWeek(deps.db, { ...scope, until }), since, until);
  const week = trend.at(-1);
  if (!week || checkedIn(week) + week.notChecked === 0) return undefined;
  const remedies = await topRemedies({ ...scope, since: recentSince(now) }, library, deps);
  return { week, trend, remedies, shown: remedies.flatMap(({ shown }) => shown) };
}
