import { afterAll, beforeAll } from "vitest";
import { z } from "zod";
import { Env } from "../../src/settings/env.js";
import { readModelSettings } from "../../src/settings/models.js";
import { type ModelServer, startModelServer } from "../support/model-server.js";

/** One provider for each SDK. */
export const SDKS = ["openai", "gemini"] as const;

export const GOOD = { colour: "green" };

const schema = z.object({ colour: z.string(), kind: z.literal("plain").nullable().default(null) });
export const ANSWER = { ...GOOD, kind: null };

export function question(user = "What colour is grass?") {
  const usable = ({ colour }: { colour: string }) => colour !== "";
  return { name: "colour", system: "Name the colour.", user, schema, usable };
}

export function modelSettings(...values: Record<string, string | undefined>[]) {
  const env = new Env(Object.assign({}, ...values));
  const settings = readModelSettings(env);
  env.throwIfWrong();
  return settings;
}

/** Two servers for the length of the test file. */
export function useModelServers() {
  const servers = {} as { primary: ModelServer; fallback: ModelServer };
  beforeAll(async () => {
    servers.primary = await startModelServer();
    servers.fallback = await startModelServer();
  });
  afterAll(() => Promise.all([servers.primary.stop(), servers.fallback.stop()]));
  return servers;
}

export async function stoppedServer() {
  const server = await startModelServer();
  await server.stop();
  return server;
}
