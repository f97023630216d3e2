import type { DocSource, SourceDoc } from "../../src/connectors/connector.js";
import { readConnectorSettings } from "../../src/settings/connectors.js";
import { Env } from "../../src/settings/env.js";
import { wireConnectors } from "../../src/wiring/connectors.js";

/** The one connector that these settings name, wired as the app wires it. */
export function connect(values: Record<string, string | undefined>) {
  const env = new Env({ SURESEND_CONNECTOR_TIMEOUT_SECONDS: "1", ...values });
  const connectors = readConnectorSettings(env);
  env.throwIfWrong();
  const { sources, helpdesks } = wireConnectors({ settings: { connectors } });
  return { source: sources[0], helpdesk: helpdesks[0] };
}

export async function everyDoc(source: DocSource) {
  const docs: SourceDoc[] = [];
  for await (const doc of source.list()) docs.push(doc);
  return docs;
}
