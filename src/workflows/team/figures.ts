import { type FigureFilter, holdsByDoc } from "../../../db/check-figures.js";
import { listGaps } from "../../../db/gaps.js";
import { type AgentWeek, countByAgentAndWeek, type ReplyCounts, sumOf } from "../../../db/reply-counts.js";
import { agentNames, type TeamDeps } from "./agents.js";
import { mondays, weekStart } from "./weeks.js";

export type { ReplyCounts };

export const WEEKS_SHOWN = 8;

export interface WeekFigures extends ReplyCounts {
  /** The date of its Monday. */
  week: string;
}

export interface AgentFigures extends ReplyCounts {
  agent: string;
  name: string;
}

export interface Figures {
  total: ReplyCounts;
  weeks: WeekFigures[];
  /** Those with the most replies first. */
  agents: AgentFigures[];
  docs: { path: string; title: string; holds: number }[];
  gaps: { statement: string; replies: number }[];
}

export function checkedIn({ checkedBefore, checkedAfter }: ReplyCounts): number {
  return checkedBefore + checkedAfter;
}

/** `scope` starts on a Monday. `top` limits the docs and the gaps. */
export async function figuresIn(scope: FigureFilter, top: number, deps: TeamDeps): Promise<Figures> {
  const { db } = deps;
  const counts = await countByAgentAndWeek(db, scope);
  const ids = [...new Set(counts.map(({ agent }) => agent))];
  const nameOf = await agentNames(scope.workspace, ids, deps);
  const agents = ids.map((agent) => ({
    agent,
    name: nameOf(agent),
    ...sumOf(counts.filter((part) => part.agent === agent)),
  }));
  return {
    total: sumOf(counts),
    weeks: byWeek(counts, scope.since, scope.until ?? weekStart(deps.now(), -1)),
    agents: agents.sort((a, b) => checkedIn(b) - checkedIn(a) || a.name.localeCompare(b.name)),
    docs: await holdsByDoc(db, scope, top),
    gaps: (await listGaps(db, scope, { limit: top })).map(({ statement, replies }) => ({
      statement,
      replies,
    })),
  };
}

/** Oldest first, from the first week that has a reply: before it, the history may only have been deleted. */
export function byWeek(counts: AgentWeek[], since: Date, until: Date): WeekFigures[] {
  return mondays(since, until)
    .filter((week) => counts.some((part) => part.week <= week))
    .map((week) => ({ week, ...sumOf(counts.filter((part) => part.week === week)) }));
}
