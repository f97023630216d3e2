import { once } from "node:events";
import { open, rm } from "node:fs/promises";
import type { Command } from "commander";
import { InputError } from "../engine/input-error.js";

export function addExportCommand(program: Command): void {
  program
    .command("export")
    .description("write all of the bot's data to a file")
    .argument("<file>", "a new file, or - for standard output")
    .action(async (path: string) => {
      const version = program.version() ?? "";
      if (path === "-") await exportTo(printLine, version);
      else console.log(`Exported ${await exportToFile(path, version)} rows to ${path}.`);
    });
}

async function exportToFile(path: string, version: string): Promise<number> {
  // It holds every doc, restricted ones too.
  const file = await open(path, "wx", 0o600).catch((cause) => {
    const why = cause.code === "EEXIST" ? "it already exists" : cause.code;
    throw new InputError("CANNOT_WRITE", `Cannot write ${path} (${why}). Choose another name.`, { cause });
  });
  try {
    return await exportTo((line) => file.appendFile(line), version).finally(() => file.close());
  } catch (error) {
    await rm(path);
    throw error;
  }
}

async function printLine(line: string): Promise<void> {
  if (!process.stdout.write(line)) await once(process.stdout, "drain");
}

async function exportTo(write: (line: string) => Promise<void>, version: string): Promise<number> {
  const { withBotData } = await import("./bot-data.js");
  const { vaultFor } = await import("../server/vault.js");
  const { exportAll } = await import("../workflows/transfer.js");
  const { listWorkspaces } = await import("../../db/workspaces.js");
  return withBotData(async ({ db, settings }) => {
    // An empty backup would be found out only when it was needed.
    if ((await listWorkspaces(db)).length === 0) {
      const setting = settings.storage.databaseUrl ? "DATABASE_URL" : "SURESEND_DATA";
      throw new InputError(
        "NO_DATA",
        `This database holds no workspace, so there is nothing to export. Check that ${setting} is what the server uses.`,
      );
    }
    return exportAll(db, { version, vault: vaultFor(settings) }, write);
  });
}
