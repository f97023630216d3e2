import { InputError } from "../engine/input-error.js";
import type { Result } from "../engine/result.js";
import { wireConnectors } from "../wiring/connectors.js";
import { readerSupply } from "../wiring/readers.js";
import { openStoredDocs, serverDocsOf } from "../wiring/stored-docs.js";
import { checkReply } from "../workflows/check/check.js";
import type { CheckInput } from "../workflows/check/types.js";
import { type BotData, withBotData } from "./bot-data.js";

const OR_A_FOLDER = "To check against a folder instead, add --docs DIR.";

/** Lends `run` a check against the docs that the bot has stored. Its checks are not recorded. */
export async function withBotCheck<T>(
  workspace: string | undefined,
  run: (check: (input: CheckInput) => Promise<Result>) => Promise<T>,
): Promise<T> {
  const { library, newReader } = await withBotData((data) => openDocs(data, workspace)).catch((error) => {
    if (!(error instanceof InputError) || !error.code.startsWith("NO_")) throw error;
    throw new InputError(error.code, `${error.message} ${OR_A_FOLDER}`);
  });
  return run(async (input) => (await checkReply(input, { library, reader: newReader() })).result);
}

async function openDocs({ db, settings, workspace }: BotData, named: string | undefined) {
  const id = await workspace(named);
  const isHome = !settings.slack?.oauth || id === settings.workspace;
  const server = serverDocsOf(settings.docs, wireConnectors({ settings }).sources, isHome);
  return { library: await openStoredDocs(db, id, server), newReader: readerSupply(settings.models) };
}
