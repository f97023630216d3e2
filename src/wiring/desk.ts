import { Counter } from "prom-client";
import { listenAtDesk } from "../../handlers/desk/listen.js";
import type { Helpdesk } from "../connectors/connector.js";
import { makeDesk, tidyDesk } from "../workflows/desk/desk.js";
import type { Desk, DeskParts } from "../workflows/desk-types.js";
import type { Allowance } from "../workflows/ports.js";
import type { Core } from "./core.js";

export type { Desk };

interface DeskNeeds {
  allowance: Allowance;
  docs: DeskParts["shelf"];
  helpdesks: Helpdesk[];
}

export function wireDesk(core: Core, { allowance, docs, helpdesks }: DeskNeeds): Desk {
  const { command, overrides, retentionDays } = core.settings.desk;
  const checks = new Counter({
    name: "suresend_checks_total",
    help: "Replies and questions checked, by way in and verdict",
    labelNames: ["via", "verdict"],
    registers: [core.metrics],
  });
  const parts: DeskParts = {
    db: core.db,
    log: core.log,
    jobs: core.jobs,
    vault: core.vault,
    directory: core.directory,
    shelf: docs,
    allowance,
    overrides,
    helpdesksOf: (workspace) => (workspace === core.homeWorkspace ? helpdesks : []),
    tally: ({ via, verdict }) => checks.inc({ via, verdict }),
    now: () => core.now(),
  };
  listenAtDesk({
    ...parts,
    command,
    bolt: core.bolt,
    slackFor: (workspace) => core.slackFor(workspace),
    workspaceOf: (context) => core.workspaceOf(context),
  });
  const tidy = (): Promise<void> => tidyDesk(retentionDays, parts);
  core.onStart(tidy);
  core.jobs.every("desk.tidy", "*/10 * * * *", tidy);
  return makeDesk(parts);
}
