import type { FigureFilter } from "../../../db/check-figures.js";
import { type CheckQuery, listTeamChecks, type TeamCheckRow } from "../../../db/team-checks.js";
import { agentNames, type TeamDeps } from "./agents.js";

export interface TeamCheck extends TeamCheckRow {
  /** The agent's. */
  name: string;
  /** What became of it, in words. Empty while nothing has. */
  outcome: string;
}

export async function teamChecks(
  scope: FigureFilter,
  query: CheckQuery,
  deps: TeamDeps,
): Promise<TeamCheck[]> {
  const rows = await listTeamChecks(deps.db, scope, query);
  const agents = rows.map(({ agent }) => agent);
  const nameOf = await agentNames(scope.workspace, agents, deps);
  return rows.map((row) => ({ ...row, name: nameOf(row.agent), outcome: outcomeOf(row) }));
}

function outcomeOf(row: TeamCheckRow): string {
  const { via, state, which, overrideReason, sentTo, isFollowUp, isDeleted } = row;
  if (state === "replaced") return "edited since";
  if (via === "watch") return isDeleted ? "deleted since" : "checked after sending";
  if (state === "open") return "";
  if (state === "dismissed") return "dismissed";
  const ended = sentTo === "note" ? "added as a note" : sentTo ? "sent" : "copied";
  const step = state === "finished" ? ended : "approved";
  if (overrideReason)
    return state === "finished" ? `${step} anyway` : "approved anyway, not known to be sent";
  if (isFollowUp) return `follow-up ${step}`;
  return which === "suggestion" ? `suggestion ${step}` : step;
}
