import { type Model, ModelUnavailable } from "../../readers/model/model.js";
import { readWithModel } from "../../readers/model/model-reader.js";
import { OPEN_ACCOUNT } from "../../readers/providers/account.js";
import type { ChainSettings } from "../../readers/providers/chain.js";
import { adviceFor, describeFault } from "../../readers/providers/faults.js";
import type { ProviderFault, ProviderSettings } from "../../readers/providers/provider.js";
import { ProviderClient } from "../../readers/providers/provider-client.js";
import type { Diagnosis } from "./diagnosis.js";
import { sampleRequest } from "./sample.js";

const subject = "Model";
const LONGEST_DETAIL = 300;

export async function diagnoseModels({ providers, deadlineMs }: ChainSettings): Promise<Diagnosis[]> {
  if (providers.length > 0)
    return Promise.all(providers.map((provider) => tryProvider(provider, deadlineMs)));
  const text = "AI_PROVIDER is not set, so the built-in reader runs. A model decides far more replies.";
  return [{ subject, state: "note", text }];
}

/** Has it read a made-up reply, with the real instructions and schema and none of the team's text. */
async function tryProvider(provider: ProviderSettings, deadlineMs: number): Promise<Diagnosis> {
  const line = new ProviderClient(provider, Date.now);
  await line.ready;
  const started = performance.now();
  const model: Model = {
    async ask(prompt) {
      const attempt = await line.ask(prompt, OPEN_ACCOUNT, { endsAt: started + deadlineMs, fairMs: 0 });
      if ("fault" in attempt) throw new ModelUnavailable(explain(provider, attempt.fault));
      return { value: attempt.value, provider: provider.name, model: provider.model };
    },
  };
  let notices: string[];
  try {
    ({ notices } = await readWithModel(model, sampleRequest()));
  } catch (error) {
    if (error instanceof ModelUnavailable) return { subject, state: "failed", text: error.message };
    throw error;
  }
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  return {
    subject,
    state: notices.length > 0 ? "note" : "ok",
    text: [`${provider.model} on ${provider.name} read a sample in ${seconds} s.`, ...notices].join(" "),
  };
}

function explain(provider: ProviderSettings, fault: ProviderFault): string {
  const detail = provider.apiKey ? fault.detail?.replaceAll(provider.apiKey, "[key]") : fault.detail;
  const said = detail ? `\nDetail: ${detail.replace(/[\s\p{Cc}]+/gu, " ").slice(0, LONGEST_DETAIL)}` : "";
  return `${describeFault(provider, fault)} ${adviceFor(provider, fault)}${said}`;
}
