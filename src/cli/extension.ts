import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { packaged } from "../../db/package-root.js";
import { InputError } from "../engine/input-error.js";
import { ADDRESS_RULE, serverAddress } from "../extension/server-address.js";
import { loadEnvironment } from "../settings/environment.js";

/** The extension reads the server's address from this file, which also tells a folder that we wrote. */
const PRESET = "preset.json";

export function addExtensionCommand(program: Command): void {
  program
    .command("extension")
    .description("write the browser extension to a folder, ready to load or to zip")
    .argument("<dir>", "a new or empty folder, or one that this command wrote before")
    .option("--server <url>", "where agents' browsers reach the server (default: SURESEND_URL)")
    .action(async (folder: string, options: { server?: string }) => {
      const given = options.server ?? loadEnvironment().SURESEND_URL?.trim();
      const server = given ? serverAddress(given) : undefined;
      if (given && !server) {
        throw new InputError("BAD_ADDRESS", `The server's address (${given}) must ${ADDRESS_RULE}.`);
      }
      await writeExtension(folder, server);
      console.log(
        [
          `Wrote the extension to ${resolve(folder)}`,
          server
            ? `It will use the server at ${server}.`
            : "Agents must type the server's address. To fill it in, use --server.",
          "To load it, open chrome://extensions or edge://extensions, turn on Developer mode, and press Load unpacked.",
        ].join("\n"),
      );
    });
}

export async function writeExtension(folder: string, server: string | undefined): Promise<void> {
  const present: string[] = await readdir(folder).catch((error) =>
    error.code === "ENOENT" ? [] : cannotWrite(folder, error),
  );
  if (present.some((name) => !name.startsWith(".")) && !present.includes(PRESET)) {
    throw new InputError("NOT_EMPTY", `${folder} has other files in it. Give a new or empty folder.`);
  }
  const read = async (path: string) => JSON.parse(await readFile(packaged(path), "utf8"));
  // A browser takes only numbers for a version.
  const [version] = (await read("package.json")).version.split("-");
  const manifest = { ...(await read("dist/extension/manifest.json")), version };
  try {
    await cp(packaged("dist/extension"), folder, { recursive: true });
    await writeFile(join(folder, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    await writeFile(join(folder, PRESET), `${JSON.stringify({ server })}\n`);
  } catch (error) {
    cannotWrite(folder, error as NodeJS.ErrnoException);
  }
}

function cannotWrite(folder: string, { code }: NodeJS.ErrnoException): never {
  const cause = code === "ENOTDIR" ? "it is not a folder" : code;
  throw new InputError("CANNOT_WRITE", `Cannot write to ${folder} (${cause}). Give another folder.`);
}
