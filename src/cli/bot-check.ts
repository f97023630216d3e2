import { wireConnectors } from "../wiring/connectors.js";
import { readerSupply } from "../wiring/readers.js";
import { openStoredDocs, serverDocsOf } from "../wiring/stored-docs.js";
import { checkReply } from "../workflows/check.js";
import type { Checked, CheckInput } from "../workflows/check-types.js";
import { withBotData } from "./bot-data.js";

/** Checks against the docs that the bot has stored. Nothing is recorded. */
export async function checkOnBotDocs(input: CheckInput, named?: string): Promise<Checked> {
  const parts = await withBotData(async ({ db, settings, workspace }) => {
    const id = await workspace(named);
    const isHome = !settings.slack?.oauth || id === settings.workspace;
    const server = serverDocsOf(settings.docs, wireConnectors({ settings }).sources, isHome);
    return { library: await openStoredDocs(db, id, server), reader: readerSupply(settings.models)() };
  });
  return checkReply(input, parts);
}
