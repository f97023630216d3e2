import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { packaged } from "../../db/package-root.js";
import { InputError } from "../engine/input-error.js";

type AddCommand = (program: Command) => void;

// Only the command that is asked for is loaded, so that a check does not wait for Slack's libraries.
const COMMANDS = new Map<string, () => Promise<AddCommand>>([
  ["start", async () => (await import("./start.js")).addStartCommand],
  ["check", async () => (await import("./check.js")).addCheckCommand],
  ["read", async () => (await import("./read.js")).addReadCommand],
  ["audit", async () => (await import("./audit.js")).addAuditCommand],
  ["eval", async () => (await import("./eval/command.js")).addEvalCommand],
  ["report", async () => (await import("./report.js")).addReportCommand],
  ["mcp", async () => (await import("./mcp.js")).addMcpCommand],
  ["token", async () => (await import("./token.js")).addTokenCommand],
  ["extension", async () => (await import("./extension.js")).addExtensionCommand],
  ["doctor", async () => (await import("./doctor/command.js")).addDoctorCommand],
  ["export", async () => (await import("./export.js")).addExportCommand],
  ["import", async () => (await import("./import.js")).addImportCommand],
]);

const BAD_INPUT = 2;
const OUR_FAULT = 3;

/** Runs the command that these arguments name, and sets the exit code. */
export function runProgram(args: string[]): Promise<void> {
  return run(args).catch(reportFailure);
}

async function run(args: string[]): Promise<void> {
  const { version, description } = JSON.parse(readFileSync(packaged("package.json"), "utf8"));
  const program = new Command("suresend").description(description).version(version).exitOverride();
  const asked = COMMANDS.get(args[0] ?? "");
  for (const load of asked ? [asked] : COMMANDS.values()) (await load())(program);
  await program.parseAsync(args, { from: "user" });
}

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
    return;
  }
  console.error(error instanceof InputError ? error.message : error);
  process.exitCode = error instanceof InputError ? BAD_INPUT : OUR_FAULT;
}
