import type { IncomingMessage, ServerResponse } from "node:http";
import { z } from "zod";
import { InputError } from "../../engine/input-error.js";
import { ROUTES_PATH, type Routes } from "../../extension/protocol.js";
import { holderOf, type PersonalTokenDeps } from "../../workflows/personal-tokens.js";
import type { Log } from "../../workflows/ports.js";
import { bearerOf, sendRefusal } from "../http.js";
import { readJson, sendJson } from "../json.js";
import { parseRequest } from "../schemas.js";
import { FOLLOW_UPS, type FollowUpDeps } from "./follow-up.js";
import { shownCheck } from "./shown-check.js";

export interface ExtensionDeps extends PersonalTokenDeps, FollowUpDeps {
  log: Log;
}

type Holder = Awaited<ReturnType<typeof holderOf>>;
type Answers = {
  [Name in keyof Routes]: (
    holder: Holder,
    body: unknown,
    deps: ExtensionDeps,
  ) => Promise<Routes[Name]["answer"]>;
};

const checkSchema = z.strictObject({
  reply: z.string(),
  customer: z.string().optional(),
  facts: z.record(z.string(), z.string()).optional(),
  page: z.string().optional(),
  replaces: z.string().optional(),
});
const followUpSchema = z.strictObject({ check: z.string(), action: z.enum(["askOwner", "fix", "add"]) });

const ANSWERS: Answers = {
  me: async ({ person, token }) => ({ name: person.name, expiresAt: token.expiresAt?.toISOString() }),

  async check({ person }, body, { docs, replies }) {
    const { reply, page, replaces, ...given } = parseRequest(checkSchema, body);
    const ticket = page && replies.isTicket(person.workspace, page) ? page : undefined;
    const input = { ...given, draft: reply, ticket };
    return shownCheck(await replies.checkOwn(await docs.askerOf(person), input, replaces), reply);
  },

  async "follow-up"({ person }, body, deps) {
    const { check, action } = parseRequest(followUpSchema, body);
    return { message: await FOLLOW_UPS[action](person, check, deps) };
  },
};

/** Serves the browser extension, as the person whose token it holds. */
export async function serveExtension(
  request: IncomingMessage,
  response: ServerResponse,
  deps: ExtensionDeps,
): Promise<void> {
  allowExtensions(request, response);
  if (request.method === "OPTIONS") return void response.writeHead(204).end();
  try {
    const holder = await holderOf(bearerOf(request), deps);
    const name = request.url?.split("?")[0]?.slice(ROUTES_PATH.length) ?? "";
    if (request.method !== "POST" || !Object.hasOwn(ANSWERS, name)) {
      throw new InputError("NOT_FOUND", "This server has no such route. Ask an admin for its own extension.");
    }
    sendJson(response, 200, await ANSWERS[name as keyof Routes](holder, await readJson(request), deps));
  } catch (error) {
    sendRefusal(request, response, error, deps.log);
  }
}

/** With these headers the extension needs no permission for the server's site. Web pages get none. */
function allowExtensions({ headers: { origin } }: IncomingMessage, response: ServerResponse): void {
  response.setHeader("vary", "origin");
  if (!origin?.startsWith("chrome-extension://")) return;
  response.setHeader("access-control-allow-origin", origin);
  response.setHeader("access-control-allow-headers", "authorization, content-type");
  response.setHeader("access-control-max-age", "7200");
}
