import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { ConnectorError } from "./connector.js";

export interface ServiceOptions {
  label: string;
  /** An origin. Every request goes there, and nowhere else. */
  url: string;
  timeoutMs: number;
  /** The longest rate limit that is waited out: short while a person waits, long for a sync. */
  patienceMs: number;
  /** Names the settings to mend when the service refuses us. */
  credentials: string;
  headers?: Record<string, string>;
  /** With `refused`, a token other than that one, if another can be had. */
  token?(refused?: string): Promise<string> | string;
}

export interface ServiceCall {
  method?: "GET" | "POST" | "PUT";
  query?: Record<string, string | number | undefined>;
  body?: object;
}

export class ServiceError extends ConnectorError {
  constructor(
    message: string,
    readonly status: number | undefined,
    /** The service may have acted on the request. */
    readonly inDoubt: boolean,
  ) {
    super(message);
  }
}

const READ_TRIES = 3;
const RATE_LIMIT_TRIES = 6;
export const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/** One vendor's JSON API. The vendors' own clients are not used, because they repeat writes. */
export class Service {
  constructor(private readonly options: ServiceOptions) {}

  /** For calls that change nothing, which are therefore repeated after a passing fault. */
  async read<T>(path: string, schema: z.ZodType<T>, call: ServiceCall = {}): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        return this.parse(await this.request(path, call), schema, path);
      } catch (error) {
        const passing = error instanceof ServiceError && (error.inDoubt || error.status === undefined);
        if (!passing || tries === READ_TRIES) throw error;
        await this.pause(tries);
      }
    }
  }

  /** As `read`, but undefined when the answer is one of the `absent` statuses. */
  async find<T>(
    path: string,
    schema: z.ZodType<T>,
    call: ServiceCall = {},
    absent = [404],
  ): Promise<T | undefined> {
    try {
      return await this.read(path, schema, call);
    } catch (error) {
      if (error instanceof ServiceError && absent.includes(error.status ?? 0)) return undefined;
      throw error;
    }
  }

  /** Repeated only after a refusal that proves that nothing happened. */
  async write(path: string, call: ServiceCall): Promise<void> {
    await this.request(path, call);
  }

  /** Backs off in step with the timeout: half a second, then a second, by default. */
  pause(tries: number): Promise<void> {
    return sleep((this.options.timeoutMs / 30) * 2 ** (tries - 1));
  }

  /** Every item of a paged list. An empty page proves nothing: only a missing cursor ends it. */
  async *pages<T>(page: (cursor?: string) => Promise<{ items: T[]; next?: string }>): AsyncGenerator<T> {
    const cursors = new Set<string>();
    let cursor: string | undefined;
    do {
      const { items, next } = await page(cursor);
      yield* items;
      if (next && cursors.has(next)) throw this.incomplete();
      if (next) cursors.add(next);
      cursor = next;
    } while (cursor);
  }

  incomplete(): ConnectorError {
    return new ConnectorError(`${this.options.label} gave an incomplete list. Try again in a moment.`);
  }

  private async request(path: string, call: ServiceCall): Promise<string> {
    let token = await this.options.token?.();
    let renewed = false;
    for (let tries = 1; ; tries++) {
      const { response, text } = await this.exchange(path, call, token);
      if (response.ok) return text;
      if (response.status === 401 && !renewed) {
        const refused = token;
        token = await this.options.token?.(refused);
        renewed = true;
        if (token !== refused) continue;
      }
      const wait = askedWait(response.headers);
      const mayWait = tries < RATE_LIMIT_TRIES && (wait ?? 0) <= this.options.patienceMs;
      // Notion's 529 is a rate limit too, but only a 429 proves that a write was not made.
      if (response.status === 529 && mayWait && wait !== undefined) await sleep(wait);
      if (response.status !== 429 || !mayWait) throw this.refusal(response.status, path, wait);
      await (wait === undefined ? this.pause(tries) : sleep(wait));
    }
  }

  private async exchange(
    path: string,
    { method = "GET", query = {}, body }: ServiceCall,
    token: string | undefined,
  ): Promise<{ response: Response; text: string }> {
    const { label, timeoutMs, headers } = this.options;
    const url = new URL(this.options.url);
    url.pathname = path;
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const signal = AbortSignal.timeout(Math.ceil(timeoutMs));
    try {
      const response = await fetch(url, {
        method,
        headers: {
          accept: "application/json",
          ...(body && { "content-type": "application/json" }),
          ...(token && { authorization: `Bearer ${token}` }),
          ...headers,
        },
        body: body && JSON.stringify(body),
        // A redirect could carry a secret to another host.
        redirect: "manual",
        signal,
      });
      return { response, text: await response.text() };
    } catch (error) {
      const code = (error as { cause?: { code?: string } }).cause?.code ?? "";
      if (NEVER_CONNECTED.includes(code)) {
        const message = `${label} could not be reached at ${url.host}. Check the address and the network.`;
        throw new ServiceError(message, undefined, false);
      }
      const what = signal.aborted ? `did not answer within ${timeoutMs / 1000} s` : "dropped the connection";
      throw new ServiceError(`${label} ${what}.`, undefined, true);
    }
  }

  private parse<T>(text: string, schema: z.ZodType<T>, path: string): T {
    try {
      return schema.parse(JSON.parse(text));
    } catch {
      const { label } = this.options;
      throw new ConnectorError(
        `${label}'s answer to ${path} was not in the expected form. Check its address.`,
      );
    }
  }

  /** The service's own words are left out, since they can repeat a secret or a customer's text. */
  private refusal(status: number, path: string, wait: number | undefined): ServiceError {
    const { label, credentials } = this.options;
    const later = wait ? `in ${Math.ceil(wait / 1000)} s` : "in a minute";
    const known: Record<number, string> = {
      401: `refused the credentials, which may have expired. An admin can renew ${credentials}.`,
      403: `does not allow ${path}. An admin can give more rights to ${credentials}.`,
      404: `has nothing at ${path}. Check that it exists and that ${credentials} may see it.`,
      429: `is limiting requests. Try again ${later}.`,
    };
    let why = known[status] ?? `refused the request to ${path} (HTTP ${status}).`;
    if (status >= 500) why = `failed (HTTP ${status}).`;
    if (status < 400) why = "answered with a redirect, which is never followed. Check its address.";
    return new ServiceError(`${label} ${why}`, status, status >= 500 || status === 408);
  }
}

/** In milliseconds. Intercom sends no Retry-After, only the Unix time at which its limit resets. */
export function askedWait(headers: Pick<Headers, "get">): number | undefined {
  const after = headers.get("retry-after");
  const reset = headers.get("x-ratelimit-reset");
  let wait = Number.NaN;
  if (after) wait = /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  else if (reset) wait = Number(reset) * 1000 - Date.now();
  return wait >= 0 ? wait : undefined;
}
