import type { Settings } from "./settings/settings.js";
import { wireAllowance } from "./wiring/allowance.js";
import { wireConnectors } from "./wiring/connectors.js";
import type { Core } from "./wiring/core.js";
import { Server, type ServerOptions } from "./wiring/server.js";

export type RunningApp = ReturnType<typeof wire> & {
  core: Core;
  server: Server;
  /** Where it answers HTTP. */
  url: string;
  stop(): Promise<void>;
};

export async function startApp(settings: Settings, options: ServerOptions = {}): Promise<RunningApp> {
  const server = await Server.open(settings, options);
  try {
    const areas = wire(server.core);
    return { ...areas, server, core: server.core, url: await server.start(), stop: () => server.stop() };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

function wire(core: Core) {
  const allowance = wireAllowance(core);
  const connectors = wireConnectors(core);
  return { allowance, connectors };
}
