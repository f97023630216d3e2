import { listenForDocs } from "../../handlers/shelf/docs.js";
import { listenOnHome } from "../../handlers/shelf/home.js";
import { listenForSources } from "../../handlers/shelf/sources.js";
import type { HomeSide } from "../../handlers/shelf/visit.js";
import type { Desk } from "../workflows/desk-types.js";
import type { Person } from "../workflows/ports.js";
import type { WaitingFix } from "../workflows/shelf/home.js";
import type { WiredAllowance } from "./allowance.js";
import type { Core } from "./core.js";
import type { WiredDocs } from "./docs.js";

export interface HomeAreas {
  allowance: WiredAllowance;
  docs: WiredDocs;
  desk: Desk;
  fixes?: { waitingFor(person: Person): Promise<WaitingFix[]> };
}

export function wireHome(core: Core, { allowance, docs, desk, fixes }: HomeAreas): void {
  const hasModel = core.settings.models.providers.length > 0;
  const side: HomeSide = {
    bolt: core.bolt,
    command: core.settings.desk.command,
    shelf: docs.parts,
    docs,
    desk,
    workspaceOf: (context) => core.workspaceOf(context),
    userGroups: (workspace) => core.directory.groups(workspace),
    fixesFor: async (person) => (await fixes?.waitingFor(person)) ?? [],
    usageToday: async (workspace) => (hasModel ? allowance.usageToday(workspace) : undefined),
  };
  listenOnHome(side);
  listenForDocs(side);
  listenForSources(side);
}
