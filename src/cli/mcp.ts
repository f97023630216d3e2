import type { Command } from "commander";
import { loadEnvironment } from "../settings/environment.js";
import { failure } from "../workflows/failure.js";
import { audienceOption } from "./audience-option.js";
import { docsOption, REPORT_DOCS } from "./docs-option.js";

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve the check to an AI agent over MCP, on standard input and output")
    .addOption(docsOption().makeOptionMandatory())
    .addOption(audienceOption())
    .action(serve);
}

async function serve({ docs, audience = [] }: { docs: string; audience?: string[] }): Promise<void> {
  const [{ serveStdio }, { mcpServer }, { limitedChecker }, { folderChecker }] = await Promise.all([
    import("@modelcontextprotocol/server/stdio"),
    import("../api/mcp.js"),
    import("../api/limited-checker.js"),
    import("../wiring/folder-checker.js"),
  ]);
  const folder = folderChecker(docs, audience, loadEnvironment(), REPORT_DOCS);
  // A wrong folder or address should stop the command, not fail each call later.
  await folder.open();
  const checker = limitedChecker(folder, folder.checksPerMinute);
  // Standard output belongs to the protocol.
  const error = (fields: { error?: unknown }, message: string): void =>
    console.error(message, failure(fields.error));
  serveStdio(() => mcpServer(checker, { error }));
}
