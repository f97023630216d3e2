import { open } from "node:fs/promises";
import type { Readable } from "node:stream";
import type { Command } from "commander";
import { InputError } from "../engine/input-error.js";
import { loadEnvironment } from "../settings/environment.js";

/** In bytes. An export opens with a short line, and its longest holds one doc. */
const LONGEST_LINE = { first: 64 * 1024, later: 256 * 1024 * 1024 };
const NEWLINE = 0x0a;

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("fill a new database or data folder from an export")
    .argument("<file>", "made by suresend export, or - for standard input")
    .action(async (path: string) => {
      const input = path === "-" ? process.stdin : await openExport(path);
      const { readSettings } = await import("../settings/settings.js");
      const { importInto } = await import("../wiring/import.js");
      const importing = importInto(readSettings(loadEnvironment()), linesOf(input));
      // A refused import never reads its input, which would stay open.
      const { rows, sameKey } = await importing.finally(() => input.destroy());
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

/** Unlike readline, this gives up on an endless line before it fills the memory. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let pieces: Buffer[] = [];
  let room = LONGEST_LINE.first;
  for await (let chunk of input) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]).toString();
      chunk = chunk.subarray(end + 1);
      pieces = [];
      room = LONGEST_LINE.later;
    }
    pieces.push(chunk);
    room -= chunk.length;
    if (room < 0) {
      throw new InputError("BAD_EXPORT", "This is not a SureSend export: one of its lines is far too long.");
    }
  }
  const last = Buffer.concat(pieces);
  if (last.length > 0) yield last.toString();
}
