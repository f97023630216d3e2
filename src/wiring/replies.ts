import { Counter } from "prom-client";
import { listenForReplies } from "../../handlers/replies/listen.js";
import type { Helpdesk } from "../connectors/connector.js";
import type { Core } from "../server/core.js";
import type { Allowance } from "../workflows/ports.js";
import { deleteExpired, makeReplies } from "../workflows/replies/replies.js";
import type { Replies, ReplyDeps } from "../workflows/replies/types.js";

export type { Replies };

interface ReplyNeeds {
  allowance: Allowance;
  docs: ReplyDeps["docStore"];
  helpdesks: Helpdesk[];
}

export function wireReplies(
  core: Core,
  { allowance, docs, helpdesks }: ReplyNeeds,
): Replies & { deps: ReplyDeps } {
  const { command, overrides, retentionDays } = core.settings.replies;
  const checks = new Counter({
    name: "suresend_checks_total",
    help: "Replies and questions checked, by way in and verdict",
    labelNames: ["via", "verdict"],
    registers: [core.metrics],
  });
  const deps: ReplyDeps = {
    db: core.db,
    log: core.log,
    jobs: core.jobs,
    vault: core.vault,
    directory: core.directory,
    admins: core.admins,
    docStore: docs,
    allowance,
    overrides,
    helpdesksOf: (workspace) => (workspace === core.homeWorkspace ? helpdesks : []),
    tally: ({ via, verdict }) => checks.inc({ via, verdict }),
    onFinished: [],
    now: () => core.now(),
  };
  listenForReplies({
    ...deps,
    command,
    bolt: core.bolt,
    slackFor: (workspace) => core.slackFor(workspace),
    workspaceOf: (context) => core.workspaceOf(context),
  });
  const tidy = (): Promise<void> => deleteExpired(retentionDays, deps);
  core.onStart(tidy);
  core.jobs.every("desk.tidy", "*/10 * * * *", tidy);
  return { ...makeReplies(deps), deps };
}
