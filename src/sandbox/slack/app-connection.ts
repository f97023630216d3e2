import { createHmac, randomUUID } from "node:crypto";
import type { WebSocket } from "ws";
import { SlackRefusal } from "./refusal.js";

export type Kind = "slash_commands" | "interactive" | "events_api";
/** The body of an app's acknowledgement; empty when it only said "received". */
export type Ack = Record<string, unknown>;

/** Carries payloads to the app: signed over HTTP where it has addresses, else over Socket Mode. */
export class AppConnection {
  readonly signingSecret = randomUUID().replaceAll("-", "");
  addresses: string[] = [];
  readonly #sockets = new Set<WebSocket>();
  readonly #waiting = new Map<string, (ack: Ack) => void>();
  #turn = 0;

  constructor(readonly deadlineMs: number) {}

  get connections(): number {
    return this.#sockets.size;
  }

  accept(socket: WebSocket): void {
    this.#sockets.add(socket);
    socket.on("close", () => this.#sockets.delete(socket));
    socket.on("error", () => socket.terminate());
    socket.on("message", (data) => {
      const { envelope_id, payload } = readAck(String(data));
      this.#waiting.get(String(envelope_id))?.((payload ?? {}) as Ack);
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: this.#sockets.size }));
  }

  hangUp(): void {
    for (const socket of this.#sockets) {
      socket.close();
      // A stopped app would never answer the goodbye.
      setTimeout(() => socket.terminate(), 500).unref();
    }
  }

  /** Resolves with the acknowledgement; refuses when none comes in time. */
  async send(kind: Kind, payload: object, retry = 0): Promise<Ack> {
    const address = this.#next(this.addresses);
    if (address) return this.#overHttp(address, kind, payload, retry);
    const socket = this.#next([...this.#sockets]);
    if (socket) return this.#overSocket(socket, kind, payload, retry);
    throw new SlackRefusal("dispatch_failed", "the app is not connected");
  }

  #next<T>(targets: T[]): T | undefined {
    return targets.length > 0 ? targets[this.#turn++ % targets.length] : undefined;
  }

  async #overHttp(address: string, kind: Kind, payload: object, retry: number): Promise<Ack> {
    const isEvent = kind === "events_api";
    const form = kind === "interactive" ? { payload: JSON.stringify(payload) } : payload;
    const body = isEvent ? JSON.stringify(payload) : String(new URLSearchParams({ ...form }));
    const time = String(Math.floor(Date.now() / 1000));
    const signature = createHmac("sha256", this.signingSecret).update(`v0:${time}:${body}`).digest("hex");
    const headers = {
      "content-type": isEvent ? "application/json" : "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": time,
      "x-slack-signature": `v0=${signature}`,
      ...(retry > 0 && { "x-slack-retry-num": String(retry), "x-slack-retry-reason": "http_timeout" }),
    };
    const signal = AbortSignal.timeout(this.deadlineMs);
    try {
      const response = await fetch(address, { method: "POST", headers, body, signal, redirect: "manual" });
      const text = await response.text();
      if (!response.ok) throw new SlackRefusal("dispatch_failed", `the app answered ${response.status}`);
      return readAck(text);
    } catch (error) {
      if (error instanceof SlackRefusal) throw error;
      throw signal.aborted ? tooLate() : new SlackRefusal("dispatch_failed", "the app could not be reached");
    }
  }

  #overSocket(socket: WebSocket, type: Kind, payload: object, retry: number): Promise<Ack> {
    const id = randomUUID();
    return new Promise<Ack>((resolve, reject) => {
      const timer = setTimeout(() => reject(tooLate()), this.deadlineMs).unref();
      this.#waiting.set(id, (ack) => {
        clearTimeout(timer);
        resolve(ack);
      });
      const envelope = { envelope_id: id, type, payload, accepts_response_payload: type !== "events_api" };
      socket.send(
        JSON.stringify({ ...envelope, retry_attempt: retry, retry_reason: retry ? "timeout" : "" }),
      );
    }).finally(() => this.#waiting.delete(id));
  }
}

function tooLate(): SlackRefusal {
  return new SlackRefusal("operation_timeout", "the app did not acknowledge in time");
}

function readAck(body: string): Ack {
  try {
    return { ...JSON.parse(body) };
  } catch {
    return body ? { text: body } : {};
  }
}
