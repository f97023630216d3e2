import { setTimeout as sleep } from "node:timers/promises";
import { type Model, type ModelAnswer, ModelUnavailable, type Prompt } from "../model/model.js";
import { type Account, OPEN_ACCOUNT, OverBudget } from "./account.js";
import { describeFault } from "./faults.js";
import type { ProviderFault, ProviderSettings } from "./provider.js";
import { type Attempt, ProviderClient, parseAnswer } from "./provider-client.js";

/** Of the time left, when a fallback is waiting: a stalled primary must leave it some. */
const PRIMARY_SHARE = 0.6;
/** Of the deadline: the least that counts as a fair try, and the longest Retry-After to sit out. */
const FAIR_SHARE = 0.25;
/** Lets a call that the deadline cut off record its spend first. */
const GRACE_MS = 250;

export interface ChainSettings {
  /** The primary, then the fallback. */
  providers: ProviderSettings[];
  deadlineMs: number;
}

/** The providers in order. One chain serves a whole process, so that circuit breakers and calls in flight are shared. */
export class ProviderChain {
  private readonly clients: ProviderClient[];
  private readonly deadlineMs: number;
  private readonly inFlight = new Map<string, Promise<ModelAnswer<unknown>>>();

  constructor({ providers, deadlineMs }: ChainSettings, now: () => number = Date.now) {
    this.clients = providers.map((settings) => new ProviderClient(settings, now));
    this.deadlineMs = deadlineMs;
  }

  /** For one check. Its deadline runs from its first question. */
  modelFor(account: Account = OPEN_ACCOUNT): Model {
    let endsAt: number | undefined;
    return {
      ask: async (prompt) => {
        try {
          await Promise.all(this.clients.map((client) => client.ready));
          endsAt ??= performance.now() + this.deadlineMs;
          return await byDeadline(this.share(prompt, account, endsAt), endsAt + GRACE_MS);
        } catch (cause) {
          if (cause instanceof ModelUnavailable) throw cause;
          throw new ModelUnavailable("The model could not be asked.", { cause });
        }
      },
    };
  }

  private async share<T>(prompt: Prompt<T>, account: Account, endsAt: number): Promise<ModelAnswer<T>> {
    const keys = this.clients.map((client) => client.keyOf(prompt));
    const flight = `${account.scope} ${keys[0]}`;
    const running = this.inFlight.get(flight);
    if (running) {
      try {
        return structuredClone(await running) as ModelAnswer<T>;
      } catch (error) {
        // The budget that ran out may not be this asker's.
        if (error instanceof OverBudget) return this.share(prompt, account, endsAt);
        throw error;
      }
    }
    const answer = this.answer(prompt, keys, account, endsAt).finally(() => this.inFlight.delete(flight));
    this.inFlight.set(flight, answer);
    return answer;
  }

  private async answer<T>(
    prompt: Prompt<T>,
    keys: string[],
    account: Account,
    endsAt: number,
  ): Promise<ModelAnswer<T>> {
    // The fallback's saved answer stands too, so that a verdict does not change when the primary is back.
    const saved = await account.recall(keys);
    for (const [place, client] of this.clients.entries()) {
      const attempt = parseAnswer(prompt, saved.get(keys[place] ?? "") ?? "");
      if ("value" in attempt) return answerFrom(client, attempt.value);
    }

    const faults = new Map<ProviderClient, ProviderFault>();
    for await (const client of this.turns(faults, endsAt)) {
      const attempt = await this.askClient(client, prompt, account, endsAt);
      if ("value" in attempt) return answerFrom(client, attempt.value);
      faults.set(client, attempt.fault);
    }
    throw new ModelUnavailable(explain(faults));
  }

  /** Each provider once; then, after a short wait, one that asked for no more than that. */
  private async *turns(
    faults: Map<ProviderClient, ProviderFault>,
    endsAt: number,
  ): AsyncGenerator<ProviderClient> {
    yield* this.clients;
    const fairMs = this.deadlineMs * FAIR_SHARE;
    for (const [client, { retryAfterMs }] of [...faults]) {
      const wait = client.breaker.reason()?.retryAfterMs ?? 0;
      if (!retryAfterMs || wait > fairMs || performance.now() + wait + fairMs > endsAt) continue;
      // Timers may fire a little early.
      await sleep(wait + 5);
      yield client;
      return;
    }
  }

  private askClient<T>(
    client: ProviderClient,
    prompt: Prompt<T>,
    account: Account,
    endsAt: number,
  ): Promise<Attempt<T>> {
    const waiting = this.clients
      .slice(this.clients.indexOf(client) + 1)
      .some((next) => !next.breaker.reason());
    const spare = waiting ? (endsAt - performance.now()) * (1 - PRIMARY_SHARE) : 0;
    return client.ask(prompt, account, { endsAt: endsAt - spare, fairMs: this.deadlineMs * FAIR_SHARE });
  }
}

function answerFrom<T>({ settings }: ProviderClient, value: T): ModelAnswer<T> {
  return { value, provider: settings.name, model: settings.model };
}

function explain(faults: Map<ProviderClient, ProviderFault>): string {
  const sentences = [...faults].map(([client, fault]) => describeFault(client.settings, fault));
  const waits = [...faults.values()].map(({ retryAfterMs = 0 }) => retryAfterMs);
  const seconds = Math.ceil(Math.min(...waits) / 1000);
  if (seconds > 0) {
    const wait = seconds > 90 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.max(seconds, 2)} seconds`;
    sentences.push(`The model will be tried again in about ${wait}.`);
  }
  return sentences.join(" ");
}

/** Calls end by themselves. This also bounds a slow database, and a wait for another check's call. */
async function byDeadline<T>(work: Promise<T>, endsAt: number): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const giveUp = (): void => reject(new ModelUnavailable("The model did not answer in time."));
    timer = setTimeout(giveUp, Math.max(GRACE_MS, endsAt - performance.now()));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
