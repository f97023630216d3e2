import { listenForDocs } from "../../handlers/shelf/docs.js";
import { listenOnHome, showHome } from "../../handlers/shelf/home.js";
import { listenForSources } from "../../handlers/shelf/sources.js";
import type { HomeSide } from "../../handlers/shelf/visit.js";
import type { Desk } from "../workflows/desk-types.js";
import { homePlaceSchema } from "../workflows/shelf/home.js";
import type { WiredAllowance } from "./allowance.js";
import type { Core } from "./core.js";
import type { WiredDocs } from "./docs.js";
import type { Fixes } from "./fixes.js";

export interface HomeAreas {
  allowance: WiredAllowance;
  docs: WiredDocs;
  desk: Desk;
  fixes: Fixes;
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
    fixesFor: (person) => fixes.waitingFor(person),
    usageToday: async (workspace) => (hasModel ? allowance.usageToday(workspace) : undefined),
  };
  fixes.redrawHomeWith((caller) => showHome(side, caller, homePlaceSchema.parse({})));
  listenOnHome(side);
  listenForDocs(side);
  listenForSources(side);
}
