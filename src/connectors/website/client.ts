import { setTimeout as sleep } from "node:timers/promises";
import { Agent, fetch, type Headers, type Response } from "undici";
import { ConnectorError, PATIENCE } from "../connector.js";
import { askedWait } from "../service.js";
import { type CrawlLimits, inMegabytes } from "./limits.js";
import { guardedConnector, type Network, NotPublicError } from "./public-address.js";

/** The name that a robots.txt can give rules for. */
export const USER_AGENT = "SureSend";

const TRIES = 3;
const RATE_LIMIT_TRIES = 6;
const LIMITED = "The site is limiting requests. Try again later.";
const REDIRECTS = [301, 302, 303, 307, 308];

export interface ClientOptions {
  timeoutMs: number;
  limits: CrawlLimits;
  network: Network;
}

export interface HttpAnswer {
  url: URL;
  status: number;
  headers: Headers;
  /** Where it redirects to. */
  location?: URL;
  /** Absent when the body was not wanted, or was over its limit. */
  bytes?: Buffer;
}

/** No usable answer came, in several tries. */
export interface FetchFailure {
  /** Follows the address in a sentence. */
  failure: string;
}

export interface Ask {
  headers?: Record<string, string>;
  /** How many bytes of a body with these headers are wanted. */
  maxBytes(headers: Headers): number;
}

/** The requests of one crawl, at the pace that the site asks for. It leaves redirects to its caller. */
export class Client {
  /** The time before which the site wants no request. */
  notBefore = 0;
  /** Between requests. */
  delayMs = 0;
  private nextTurn = 0;
  private bytes = 0;
  private readonly started = Date.now();
  private readonly agent: Agent;

  constructor(
    private readonly options: ClientOptions,
    private readonly signal?: AbortSignal,
  ) {
    this.agent = new Agent({ connect: guardedConnector(options.network) });
  }

  /** @throws ConnectorError when the whole crawl must stop. */
  async get(url: URL, ask: Ask): Promise<HttpAnswer | FetchFailure> {
    for (let tries = 1; ; tries++) {
      await this.waitForTurn();
      const answer = await this.exchange(url, ask);
      const backOff = (this.options.timeoutMs / 30) * 2 ** (tries - 1);
      const asked = "status" in answer && answer.status >= 400 ? retryAfter(answer) : undefined;
      if ("status" in answer && (answer.status === 429 || asked !== undefined)) {
        this.notBefore = Math.max(this.notBefore, Date.now() + (asked ?? backOff));
        if (tries >= RATE_LIMIT_TRIES) throw new ConnectorError(LIMITED);
      } else if ("status" in answer && answer.status < 500 && answer.status !== 408) {
        const isUpgrade = url.protocol === "http:" && answer.location?.href === url.href.replace(":", "s:");
        return isUpgrade && answer.location ? this.get(answer.location, ask) : answer;
      } else if (tries >= TRIES) {
        return "status" in answer ? { failure: `failed (HTTP ${answer.status})` } : answer;
      } else {
        await sleep(backOff, undefined, { signal: this.signal });
      }
    }
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async waitForTurn(): Promise<void> {
    const { minutes } = this.options.limits;
    for (;;) {
      if (this.notBefore - Date.now() > PATIENCE.sync) throw new ConnectorError(LIMITED);
      const turn = Math.max(this.notBefore, this.nextTurn, Date.now());
      if (turn - this.started > minutes * 60_000) {
        throw new ConnectorError(`Reading it would take over ${minutes} minutes, which is the limit.`);
      }
      if (turn <= Date.now()) break;
      await sleep(turn - Date.now(), undefined, { signal: this.signal });
    }
    this.nextTurn = Date.now() + this.delayMs;
  }

  private async exchange(url: URL, ask: Ask): Promise<HttpAnswer | FetchFailure> {
    const { timeoutMs } = this.options;
    const timeout = AbortSignal.timeout(Math.ceil(timeoutMs));
    try {
      const response = await fetch(url, {
        headers: { "user-agent": USER_AGENT, accept: "text/html,*/*;q=0.8", ...ask.headers },
        redirect: "manual",
        dispatcher: this.agent,
        signal: AbortSignal.any(this.signal ? [timeout, this.signal] : [timeout]),
      });
      const { status, headers } = response;
      const to = REDIRECTS.includes(status) ? headers.get("location") : null;
      const bytes = await this.body(response, status === 200 ? ask.maxBytes(headers) : 0);
      return { url, status, headers, bytes, location: (to && URL.parse(to, url.href)) || undefined };
    } catch (error) {
      this.signal?.throwIfAborted();
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      if (error instanceof ConnectorError) throw error;
      if (cause instanceof NotPublicError) throw cause;
      return {
        failure: timeout.aborted ? `did not answer within ${timeoutMs / 1000} s` : inWords(cause?.code),
      };
    }
  }

  /** Bytes are counted as they are unpacked, so a small compressed body cannot fill the memory. */
  private async body({ body }: Response, maxBytes: number): Promise<Buffer | undefined> {
    if (maxBytes === 0) return body?.cancel().then(() => undefined);
    const { totalBytes } = this.options.limits;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      this.bytes += chunk.length;
      if (this.bytes > totalBytes) {
        throw new ConnectorError(
          `It is over ${inMegabytes(totalBytes)}, the limit for one crawl. Give the address of a part of it.`,
        );
      }
      if (size > maxBytes) return undefined;
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }
}

function retryAfter({ status, headers }: HttpAnswer): number | undefined {
  return status === 429 || headers.has("retry-after") ? askedWait(headers) : undefined;
}

function inWords(code = ""): string {
  if (/^(?:ENOTFOUND|EAI_AGAIN)$/.test(code)) return "was not found";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return `has no sound HTTPS connection (${code})`;
  return "could not be reached";
}
