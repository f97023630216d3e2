import { createHash } from "node:crypto";
import { z } from "zod";
import type { FigureFilter } from "../../../db/check-figures.js";
import { listAgents, listDocsDrawnOn } from "../../../db/team-checks.js";
import type { Library } from "../../docs/library.js";
import { verdictSchema } from "../../engine/result.js";
import { DAY_MS } from "../../engine/units.js";
import { visibleChecks } from "../replies/statistics.js";
import type { Viewer } from "../replies/types.js";
import { agentNames, type TeamDeps } from "./agents.js";
import { type TeamCheck, teamChecks } from "./checks.js";
import { type Figures, figuresIn, WEEKS_SHOWN } from "./figures.js";
import { weekStart } from "./weeks.js";

export const ALL = "all";
const MOST_CHOICES = 499;
const TOP = 5;

/** What an admin has chosen in Home. An agent or a doc is given by its choice's key. */
export const teamFilterSchema = z.object({
  verdict: z.enum([ALL, ...verdictSchema.options, "sentAnyway", "falseAlarm"]).default(ALL),
  agent: z.string().default(ALL),
  doc: z.string().default(ALL),
  days: z.enum([ALL, "1", "7", "30"]).default(ALL),
});
export type TeamFilter = z.infer<typeof teamFilterSchema>;

export interface FilterOption {
  id: string;
  /** Short enough for a menu, which a path may not be. */
  key: string;
  label: string;
}

export interface TeamChecksView {
  checks: TeamCheck[];
  agents: FilterOption[];
  docs: FilterOption[];
}

export interface FiguresView {
  figures: Figures;
  /** Only an admin has any to choose from. */
  agents: FilterOption[];
}

export interface Looking {
  viewer: Viewer;
  filter: TeamFilter;
  library: Library;
}

/** For admins only. */
export async function teamChecksView(
  { viewer, filter, library }: Looking,
  page: { limit: number; offset: number },
  deps: TeamDeps,
): Promise<TeamChecksView> {
  const kept = await visibleChecks(deps.db, viewer, new Date(0), library);
  const agents = await agentChoices(kept, deps);
  const drawnOn = await listDocsDrawnOn(deps.db, kept, MOST_CHOICES);
  const docs = choices(drawnOn.map(({ path, title }) => ({ id: path, label: title })));
  const since =
    filter.days === ALL ? kept.since : new Date(deps.now().getTime() - Number(filter.days) * DAY_MS);
  const scope = { ...kept, since, agent: chosen(agents, filter.agent) };
  const only = filter.verdict === ALL ? undefined : filter.verdict;
  const checks = await teamChecks(scope, { only, path: chosen(docs, filter.doc), ...page }, deps);
  return { checks, agents, docs };
}

/** An admin gets the team's or any one agent's, and anyone else their own. */
export async function figuresView(
  { viewer, filter, library }: Looking,
  deps: TeamDeps,
): Promise<FiguresView> {
  const recent = await visibleChecks(deps.db, viewer, weekStart(deps.now(), WEEKS_SHOWN - 1), library);
  const agents = viewer.isAdmin ? await agentChoices(recent, deps) : [];
  const agent = viewer.isAdmin ? chosen(agents, filter.agent) : viewer.id;
  return { agents, figures: await figuresIn({ ...recent, agent }, TOP, deps) };
}

async function agentChoices(scope: FigureFilter, deps: TeamDeps): Promise<FilterOption[]> {
  const agents = await listAgents(deps.db, scope, MOST_CHOICES);
  const nameOf = await agentNames(scope.workspace, agents, deps);
  return choices(agents.map((id) => ({ id, label: nameOf(id) })));
}

function choices(items: Omit<FilterOption, "key">[]): FilterOption[] {
  return items
    .map((item) => ({ ...item, key: createHash("sha256").update(item.id).digest("hex").slice(0, 16) }))
    .sort((a, b) => a.label.localeCompare(b.label));
}

function chosen(among: FilterOption[], key: string): string | undefined {
  return among.find((choice) => choice.key === key)?.id;
}
