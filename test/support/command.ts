import { tmpdir } from "node:os";
import { Readable } from "node:stream";
import { format } from "node:util";
import { vi } from "vitest";
import { runProgram } from "../../src/cli/program.js";
import type { Environment } from "../../src/settings/environment.js";

export interface CommandOptions {
  /** The only settings that it sees. */
  env?: Environment;
  /** It should hold no .env. */
  cwd?: string;
  input?: string;
}

/**
 * Runs one command in this process, which saves the second or two that a new one takes to load.
 * It borrows the process's settings, folder and streams, so run one at a time. For a command that
 * keeps running, see `runSuresend`.
 */
export async function suresend(
  args: string[],
  { env = {}, cwd = tmpdir(), input = "" }: CommandOptions = {},
) {
  const said = { stdout: "", stderr: "" };
  const capture = (stream: keyof typeof said, method: "log" | "error") => [
    vi.spyOn(console, method).mockImplementation((...parts) => {
      said[stream] += `${format(...parts)}\n`;
    }),
    vi.spyOn(process[stream], "write").mockImplementation((text, written) => {
      said[stream] += text;
      if (typeof written === "function") written();
      return true;
    }),
  ];
  const spies = [
    ...capture("stdout", "log"),
    ...capture("stderr", "error"),
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
  ];
  const before = { env: process.env, cwd: process.cwd() };
  process.env = { ...env };
  process.chdir(cwd);
  try {
    await runProgram(args);
    return { code: process.exitCode ?? 0, ...said };
  } finally {
    process.exitCode = undefined;
    process.env = before.env;
    process.chdir(before.cwd);
    for (const spy of spies) spy.mockRestore();
  }
}
