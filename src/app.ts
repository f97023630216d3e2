import type { Core } from "./server/core.js";
import { Server, type ServerOptions } from "./server/server.js";
import type { Settings } from "./settings/settings.js";
import { wireAllowance } from "./wiring/allowance.js";
import { wireApi } from "./wiring/api.js";
import { wireConnectors } from "./wiring/connectors.js";
import { wireDocs } from "./wiring/docs.js";
import { wireFixes } from "./wiring/fixes.js";
import { wireHome } from "./wiring/home.js";
import { wireReplies } from "./wiring/replies.js";
import { wireWatch } from "./wiring/watch.js";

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
  const docs = wireDocs(core, { sources: connectors.sources });
  const replies = wireReplies(core, { allowance, docs, helpdesks: connectors.helpdesks });
  const fixes = wireFixes(core, { allowance, docs, replies });
  const watch = wireWatch(core, { allowance, replyDeps: replies.deps, feeds: connectors.feeds });
  wireHome(core, { allowance, docs, replies, fixes, watch });
  wireApi(core, { allowance, docs, replies, fixes });
  return { allowance, connectors, docs, replies, fixes, watch };
}
