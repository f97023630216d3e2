import { createHash } from "node:crypto";
import { Counter, Histogram } from "prom-client";
import type { CallReport } from "../readers/providers/account.js";
import { adviceFor, describeFault } from "../readers/providers/faults.js";
import type { FaultKind, ProviderFault, ProviderSettings } from "../readers/providers/provider.js";
import type { Core } from "./core.js";

/** Faults that last until an admin acts. */
const FOR_ADMINS: FaultKind[] = ["key", "model", "credit", "context", "plan"];
const REMINDER_SECONDS = 30 * 24 * 60 * 60;

/** Counts and logs each call to a model, and tells admins of a fault that only they can mend. */
export function callReporter(core: Core): (workspace: string, call: CallReport) => void {
  const seconds = new Histogram({
    name: "suresend_model_call_seconds",
    help: "Calls to model providers, by how they ended",
    labelNames: ["provider", "ending"],
    buckets: [0.5, 1, 2, 4, 8, 12, 20, 60],
    registers: [core.metrics],
  });
  const spent = new Counter({
    name: "suresend_model_tokens_total",
    help: "Tokens charged to budgets, estimates included",
    labelNames: ["provider"],
    registers: [core.metrics],
  });
  // The agent's card does not wait for the message to admins, but a shutdown does.
  let telling = Promise.resolve();
  core.onStop(() => telling);

  return (workspace, { provider, fault, tokens, milliseconds }) => {
    const labels = { provider: provider.name, ending: fault?.kind ?? "answered" };
    seconds.observe(labels, milliseconds / 1000);
    spent.inc({ provider: provider.name }, tokens);
    const fields = { workspace, ...labels, status: fault?.status, tokens, milliseconds };
    if (fault) core.log.warn(fields, "A model call failed");
    else core.log.debug(fields, "A model answered");
    if (!fault || !FOR_ADMINS.includes(fault.kind)) return;
    telling = telling
      .then(() => tellAdmins(core, workspace, provider, fault))
      .catch((error: unknown) =>
        core.log.warn({ workspace, error }, "Could not tell admins about the model"),
      );
  };
}

/** Once for these settings: a second wrong key is news again. */
async function tellAdmins(
  core: Core,
  workspace: string,
  provider: ProviderSettings,
  fault: ProviderFault,
): Promise<void> {
  const version = createHash("sha256").update(JSON.stringify(provider)).digest("hex").slice(0, 8);
  const topic = `model:${provider.name}:${fault.kind}:${version}`;
  if (!(await core.once(workspace, topic, { seconds: REMINDER_SECONDS }))) return;
  const meanwhile =
    core.settings.models.providers.length > 1
      ? "Until then, SureSend relies on the other provider."
      : "Until then, a check that it fails is limited, and never Good to send.";
  await core.admins.tell(
    workspace,
    topic,
    `${describeFault(provider, fault)} ${adviceFor(provider, fault)} ${meanwhile}`,
  );
}
