import { NAMED_ONLY } from "../../../db/check-figures.js";
import type { Db } from "../../../db/database.js";
import { listTokens } from "../../../db/tokens.js";

export interface TeamDeps {
  db: Db;
  directory: { person(workspace: string, id: string): Promise<{ name: string }> };
  now(): Date;
}

/** An agent is a person in Slack, an API token, or a help desk's author. One who cannot be looked up keeps their id. */
export async function agentNames(
  workspace: string,
  agents: string[],
  { db, directory }: Omit<TeamDeps, "now">,
): Promise<(agent: string) => string> {
  const tokens = await listTokens(db, workspace);
  const names = new Map(tokens.map(({ id, name }) => [id, `${name} (API)`]));
  const nameOf = async (agent: string): Promise<string | undefined> => {
    if (agent.startsWith(NAMED_ONLY)) return agent.slice(NAMED_ONLY.length);
    if (!/^[UW]/.test(agent)) return names.get(agent);
    return (await directory.person(workspace, agent).catch(() => undefined))?.name;
  };
  await Promise.all(
    [...new Set(agents)].map(async (agent) => names.set(agent, (await nameOf(agent)) || agent)),
  );
  return (agent) => names.get(agent) ?? agent;
}
