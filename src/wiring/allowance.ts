import type { Core } from "../server/core.js";
import { callReporter } from "../server/model-calls.js";
import { InFlight } from "../slack/in-flight.js";
import {
  type AllowanceDeps,
  accountOf,
  forgetOldUse,
  takeTurn,
  type Usage,
  usageToday,
} from "../workflows/allowance.js";
import type { Allowance } from "../workflows/ports.js";
import { readerSupply } from "./readers.js";

export interface WiredAllowance extends Allowance {
  usageToday(workspace: string): Promise<Usage>;
}

export function wireAllowance(core: Core): WiredAllowance {
  const { db, log, settings } = core;
  const { checksPerMinute, dailyTokens } = settings.models;
  const now = (): Date => core.now();
  const telling = new InFlight();
  core.onStop(() => telling.settled());
  const deps: AllowanceDeps = {
    db,
    log,
    now,
    checksPerMinute,
    dailyTokens,
    report: callReporter(core),
    tellAdmins: (workspace, topic, text) => void telling.track(core.admins.tell(workspace, topic, text)),
  };
  const supply = readerSupply(settings.models, () => now().getTime());
  // A provider's refusal of a watched reply must not open the circuit for an agent who is waiting.
  const watchSupply = readerSupply(settings.models, () => now().getTime());
  core.jobs.every("allowance.forget", "23 * * * *", () => forgetOldUse(deps, settings.replies.retentionDays));
  return {
    take: (asker) => takeTurn(deps, asker),
    readerFor: (asker) => (asker.via === "watch" ? watchSupply : supply)(accountOf(deps, asker)),
    usageToday: (workspace) => usageToday(deps, workspace),
  };
}
