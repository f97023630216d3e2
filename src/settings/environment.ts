import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";

export type Environment = Record<string, string | undefined>;

/** The process's environment, over the .env file of the working folder. */
export function loadEnvironment(file = ".env", own: Environment = process.env): Environment {
  // Python users may have a folder of this name.
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? true) return { ...own };
  const bytes = readFileSync(file);
  // PowerShell saves as UTF-16, and Notepad may add a byte order mark. The decoder drops it.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  return { ...parseEnv(text), ...own };
}
