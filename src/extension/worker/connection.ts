import type { Routes } from "../protocol.js";
import { ADDRESS_RULE, serverAddress } from "../server-address.js";
import { type Connection, callServer, Refused } from "./server.js";

/** The address and the token are kept as one, so a token goes only to the server that it was given for. */
async function stored(): Promise<Partial<Connection>> {
  return chrome.storage.local.get<Partial<Connection>>(["server", "token"]);
}

export async function connection(): Promise<Connection> {
  const { server, token } = await stored();
  if (server && token) return { server, token };
  throw new Refused(
    "NOT_CONNECTED",
    "This browser has no token yet. In Slack, open SureSend's Home tab and press Connect your browser.",
  );
}

export async function status(): Promise<{ server: string; hasToken: boolean }> {
  const { server, token } = await stored();
  return { server: server ?? (await presetServer()), hasToken: Boolean(token) };
}

/** Keeps the token only if the server takes it. */
export async function connect(given: Connection): Promise<Routes["me"]["answer"]> {
  const server = serverAddress(given.server);
  const token = given.token.trim();
  if (!server) throw new Refused("BAD_ADDRESS", `The server's address must ${ADDRESS_RULE}.`);
  if (!/^suresend_[\w-]+$/.test(token)) {
    throw new Refused("BAD_TOKEN", "That is not a token. Paste all of it: it starts with suresend_.");
  }
  const me = await callServer({ server, token }, "me", {});
  // Content scripts run beside the page, so they are shut out before there is anything to read.
  await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
  await chrome.storage.local.set({ server, token });
  return me;
}

export async function disconnect(): Promise<undefined> {
  await chrome.storage.local.remove("token");
}

/** `suresend extension` writes this file. */
async function presetServer(): Promise<string> {
  const preset = await fetch("/preset.json").then(
    (response) => response.json(),
    () => ({}),
  );
  return preset.server ?? "";
}
