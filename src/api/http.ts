import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { InputError } from "../engine/input-error.js";
import type { Result } from "../engine/result.js";
import type { Log } from "../workflows/ports.js";
import type { Checker } from "./checker.js";
import { readJson, sendJson } from "./json.js";
import { mcpServer } from "./mcp.js";
import { openApiDocument } from "./openapi.js";
import { refusalOf } from "./refusal.js";
import { checkRequestSchema, fixAnswerSchema, parseRequest } from "./schemas.js";

export interface ApiDeps {
  /** Undefined when there is no such token. */
  checkerFor(secret: string): Promise<Checker | undefined>;
  log: Log;
}

interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  checker: Checker;
  log: Log;
}

/** A route gives the JSON to send, or nothing when it has answered itself. */
type Route = [method: string, answer: (exchange: Exchange) => Promise<object | undefined>];

const ROUTES = new Map<string, Route>([
  ["/api/check", ["POST", check]],
  ["/api/fix", ["POST", fix]],
  ["/api/openapi.json", ["GET", async () => openApiDocument()]],
  ["/mcp", ["POST", mcp]],
]);

/** Serves /api/* and /mcp. Nothing is read or revealed before the token is known to be good. */
export async function serveApi(
  request: IncomingMessage,
  response: ServerResponse,
  { checkerFor, log }: ApiDeps,
): Promise<void> {
  try {
    const secret = bearerOf(request);
    const checker = secret && (await checkerFor(secret));
    if (!checker) {
      throw new InputError(
        "UNAUTHORIZED",
        "Send a valid token as `Authorization: Bearer …`. An admin makes one with `suresend token create`.",
      );
    }
    const route = ROUTES.get(request.url?.split("?")[0] ?? "");
    if (!route) throw new InputError("NOT_FOUND", `No such route. Use ${[...ROUTES.keys()].join(", ")}.`);
    const [method, answer] = route;
    if (request.method !== method) {
      response.setHeader("allow", method);
      throw new InputError("METHOD_NOT_ALLOWED", `Use ${method} here.`);
    }
    const body = await answer({ request, response, checker, log });
    if (body) sendJson(response, 200, body);
  } catch (error) {
    sendRefusal(request, response, error, log);
  }
}

export function bearerOf(request: IncomingMessage): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

export function sendRefusal(
  request: IncomingMessage,
  response: ServerResponse,
  error: unknown,
  log: Log,
): void {
  const { status, code, message, retryAfter } = refusalOf(error, log);
  if (response.headersSent) {
    response.destroy();
    return;
  }
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  if (retryAfter) response.setHeader("retry-after", retryAfter);
  // A client may not read the answer until it has sent its whole body.
  request.resume();
  sendJson(response, status, { error: { code, message } });
}

async function check({ request, checker }: Exchange): Promise<Result> {
  return checker.check(parseRequest(checkRequestSchema, await readJson(request)));
}

async function fix({ request, checker }: Exchange): Promise<object> {
  return fixAnswerSchema.parse(await checker.fix(parseRequest(checkRequestSchema, await readJson(request))));
}

/** Stateless: each request gets a server of its own, which knows only its token's checker. */
async function mcp({ request, response, checker, log }: Exchange): Promise<undefined> {
  const body = await readJson(request);
  // The tools never change, and an open subscription would outlive its token.
  const handler = createMcpHandler(() => mcpServer(checker, log), { maxSubscriptions: 0 });
  try {
    await toNodeHandler(handler)(request, response, body);
  } finally {
    await handler.close();
  }
}
