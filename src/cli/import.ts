import { open } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { Command } from "commander";
import { InputError } from "../engine/input-error.js";
import { loadEnvironment } from "../settings/environment.js";

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("fill a new database or data folder from an export")
    .argument("<file>", "made by suresend export, or - for standard input")
    .action(async (path: string) => {
      const input = path === "-" ? process.stdin : await openExport(path);
      const { readSettings } = await import("../settings/settings.js");
      const { importInto } = await import("../wiring/import.js");
      const { rows, sameKey } = await importInto(readSettings(loadEnvironment()), linesOf(input));
      console.log(`Imported ${rows} rows.`);
      if (!sameKey)
        console.log("The encryption key differs, so replies not yet sent will need checking again.");
    });
}

async function openExport(path: string): Promise<Readable> {
  const file = await open(path).catch(() => undefined);
  if (file && !(await file.stat()).isDirectory()) return file.createReadStream();
  await file?.close();
  throw new InputError("CANNOT_READ", `Cannot read ${path}. Give the file that suresend export wrote.`);
}

// A generator, because readline starts to read at once and drops lines that nobody is waiting for.
async function* linesOf(input: Readable): AsyncGenerator<string> {
  yield* createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY });
}
