import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface VendorRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: Record<string, string | string[] | undefined>;
  // biome-ignore lint/suspicious/noExplicitAny: each vendor's routes know their own bodies.
  body: any;
}

export type Answer = [status: number, body: unknown, headers?: Record<string, string>];

export interface Fault {
  /** Tested against "PUT /api/v2/tickets/1?query"; any request by default. */
  on?: RegExp;
  times?: number;
  /**
   * - lost: the request is carried out, and the connection is dropped.
   * - dropped: the connection is dropped first.
   * - stalled: the request is carried out, and the answer never ends.
   * - a function: runs first, and may delay the answer or give another.
   */
  as: "lost" | "dropped" | "stalled" | Answer | (() => Answer | undefined | Promise<void>);
}

/** A JSON service on loopback that records its requests and fails when told to. */
export async function startVendor(answer: (request: VendorRequest) => Answer) {
  const requests: VendorRequest[] = [];
  const faults: (Fault & { times: number })[] = [];

  const server = createServer(async (incoming, response) => {
    const { method = "GET", headers } = incoming;
    const url = new URL(incoming.url ?? "/", "http://127.0.0.1");
    const body = JSON.parse((await text(incoming)) || "null");
    const request = { method, path: url.pathname, query: url.searchParams, headers, body };
    requests.push(request);

    const line = `${method} ${decodeURIComponent(incoming.url ?? "")}`;
    const fault = faults.find(({ on, times }) => times > 0 && (on?.test(line) ?? true));
    if (fault) fault.times--;
    const as = typeof fault?.as === "function" ? await fault.as() : fault?.as;
    if (as === "dropped") return response.destroy();
    const [status, payload, extra] = Array.isArray(as) ? as : answer(request);
    if (as === "lost") return response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...extra });
    return as === "stalled" ? response.write("{") : response.end(JSON.stringify(payload));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    failNext: (fault: Fault) => void faults.push({ times: 1, ...fault }),
    mend: () => void faults.splice(0),
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** Small pages, whatever size was asked for, so that every list in a test is paged. */
export const PAGE_SIZE = 2;

export function pageOf<T>(items: T[], cursor: string | null | undefined) {
  const start = Number(cursor ?? 0);
  const end = start + PAGE_SIZE;
  return { items: items.slice(start, end), next: end < items.length ? String(end) : undefined };
}

/** What a help desk shows of an HTML body. */
export function shownText(html: string): string {
  return html
    .replaceAll("</p><p>", "\n\n")
    .replaceAll("<br>", "\n")
    .replace(/<[^>]*>/g, "")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

/** A message on a ticket, as tests write and read it. */
export interface TicketMessage {
  id: number;
  author: number;
  text: string;
  public: boolean;
  at: Date;
  editedAt?: Date;
  redacted?: boolean;
}

export const CUSTOMER = 900;
export const AI_AGENT = 901;

export const secondsOf = (time: Date) => Math.floor(time.getTime() / 1000);

let lastId = 5000;

export function message(author: number, text: string, more: Partial<TicketMessage> = {}): TicketMessage {
  return { id: ++lastId, author, text, public: true, at: new Date(), ...more };
}
