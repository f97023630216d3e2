import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "../engine/input-error.js";
import type { Log } from "../workflows/ports.js";
import type { RouteHandler } from "./core.js";

interface Route {
  method: string;
  path: string;
  handler: RouteHandler;
  /** Answered even while the app is starting. */
  isProbe: boolean;
}

/** The one port: Slack's requests, the API, health and metrics. */
export class HttpServer {
  private readonly routes: Route[] = [];
  private readonly server = createServer((request, response) => void this.serve(request, response));
  private started?: Promise<void>;
  private closing = false;

  constructor(private readonly log: Log) {
    // Longer than load balancers keep a connection, or they would reuse one just as it closes.
    this.server.keepAliveTimeout = 65_000;
  }

  readonly route = (method: string, path: string, handler: RouteHandler): void => {
    this.routes.push({ method: method.toUpperCase(), path, handler, isProbe: false });
  };

  readonly probe = (path: string, handler: RouteHandler): void => {
    this.routes.push({ method: "GET", path, handler, isProbe: true });
  };

  /** Requests other than probes wait for this. */
  holdUntil(started: Promise<void>): void {
    this.started = started;
  }

  /** Resolves with an address that reaches it from this machine. */
  async listen(port: number, host?: string): Promise<string> {
    await once(this.server.listen(port, host), "listening").catch((cause) => {
      const advice =
        cause.code === "EADDRINUSE"
          ? `Port ${port} is in use. Stop what is using it, or set PORT.`
          : `Cannot listen on ${host ?? "*"}:${port} (${cause.code}). Check SURESEND_HOST and PORT.`;
      throw new InputError("CANNOT_LISTEN", advice, { cause });
    });
    const bound = this.server.address() as AddressInfo;
    const address = ["::", "0.0.0.0"].includes(bound.address) ? "127.0.0.1" : bound.address;
    return `http://${address.includes(":") ? `[${address}]` : address}:${bound.port}`;
  }

  /** Takes no new connections, and waits for requests under way. */
  async drain(): Promise<void> {
    this.closing = true;
    const sweep = setInterval(() => this.server.closeIdleConnections(), 50).unref();
    await new Promise((resolve) => this.server.close(resolve));
    clearInterval(sweep);
  }

  close(): void {
    this.server.closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.closing) response.setHeader("connection", "close");
    const path = request.url?.split("?")[0] ?? "";
    const route = this.routes.find(
      (route) =>
        (route.method === "*" || route.method === request.method) &&
        (route.path.endsWith("/*") ? path.startsWith(route.path.slice(0, -1)) : path === route.path),
    );
    try {
      if (!route?.isProbe) await this.started;
      if (route) await route.handler(request, response);
      else answerError(response, 404, "NOT_FOUND", "There is nothing at this address.");
    } catch (error) {
      this.log.error({ route: route?.path, error }, "A request failed");
      if (response.headersSent) response.destroy();
      else answerError(response, 500, "INTERNAL", "Something went wrong here. Try again.");
    }
  }
}

function answerError(response: ServerResponse, status: number, code: string, message: string): void {
  response
    .writeHead(status, { "content-type": "application/json" })
    .end(JSON.stringify({ error: { code, message } }));
}
