import { type Command, Option } from "commander";
import { InputError } from "../engine/input-error.js";
import { csvHeader, csvLine } from "./csv.js";
import type { Table, TableName } from "./report-tables.js";

const FIGURES: TableName[] = ["weeks", "agents", "docs", "gaps"];
const MOST_WEEKS = 520;

interface Options {
  table?: TableName;
  weeks: number;
  json?: boolean;
  workspace?: string;
}

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("print the team's figures or checks as CSV or JSON, leaving out restricted docs")
    .addOption(
      new Option("--table <name>", "what to print (default: weeks, or with --json all but checks)").choices([
        ...FIGURES,
        "checks",
      ]),
    )
    .option("--weeks <count>", "how many weeks to cover, with this one", readWeeks, 8)
    .addOption(new Option("--csv", "print CSV, which is the default").conflicts("json"))
    .option("--json", "print JSON")
    .option("--workspace <id>", "whose figures, when the bot serves several Slack workspaces")
    .action(async ({ table, weeks, json, workspace }: Options) => {
      const { reportTables } = await import("./report-tables.js");
      const tables = await reportTables(table ? [table] : json ? FIGURES : ["weeks"], weeks, workspace);
      process.stdout.write(json ? asJson(tables) : tables.map(asCsv).join(""));
    });
}

function asJson(tables: Table[]): string {
  const objects = ({ columns, rows }: Table): object[] =>
    rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at] ?? null])));
  return `${JSON.stringify(Object.fromEntries(tables.map((table) => [table.name, objects(table)])), null, 2)}\n`;
}

function asCsv({ columns, rows }: Table): string {
  return csvHeader(columns) + rows.map(csvLine).join("");
}

function readWeeks(given: string): number {
  const weeks = Number(given);
  if (Number.isInteger(weeks) && weeks >= 1 && weeks <= MOST_WEEKS) return weeks;
  throw new InputError("BAD_ARGUMENTS", `--weeks must be a whole number from 1 to ${MOST_WEEKS}.`);
}
