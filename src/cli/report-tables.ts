import { wireConnectors } from "../wiring/connectors.js";
import { openStoredDocs, serverDocsOf } from "../wiring/stored-docs.js";
import { visibleChecks } from "../workflows/replies/statistics.js";
import { type TeamCheck, teamChecks } from "../workflows/team/checks.js";
import { type Figures, figuresIn } from "../workflows/team/figures.js";
import { weekStart } from "../workflows/team/weeks.js";
import { withBotData } from "./bot-data.js";
import type { Cell } from "./csv.js";
import { namesFromSlack } from "./slack-names.js";

const TOP = 100;
const COUNTS = [
  "checkedBefore",
  "checkedAfter",
  "notChecked",
  "caught",
  "corrected",
  "sentAnyway",
  "falseAlarms",
] as const;

export type TableName = "weeks" | "agents" | "docs" | "gaps" | "checks";

export interface Table {
  name: TableName;
  columns: string[];
  rows: Cell[][];
}

/** As someone in no group sees them, since a file goes further than whoever made it. */
export function reportTables(names: TableName[], weeks: number, named?: string): Promise<Table[]> {
  return withBotData(async (data) => {
    const { db, settings } = data;
    const workspace = await data.workspace(named);
    const isHome = !settings.slack?.oauth || workspace === settings.workspace;
    const server = serverDocsOf(settings.docs, wireConnectors({ settings }).sources, isHome);
    const library = await openStoredDocs(db, workspace, server);
    const deps = { db, directory: namesFromSlack(data), now: () => new Date() };
    const scope = await visibleChecks(
      db,
      { workspace, groups: [] },
      weekStart(deps.now(), weeks - 1),
      library,
    );
    if (names.includes("checks")) return [checksTable(await teamChecks(scope, {}, deps))];
    return figureTables(await figuresIn(scope, TOP, deps)).filter(({ name }) => names.includes(name));
  });
}

function tableOf<Column extends string>(
  name: TableName,
  columns: Column[],
  items: Record<NoInfer<Column>, Cell>[],
): Table {
  return { name, columns, rows: items.map((item) => columns.map((column) => item[column])) };
}

function figureTables({ weeks, agents, docs, gaps }: Figures): Table[] {
  return [
    tableOf("weeks", ["week", ...COUNTS], weeks),
    tableOf("agents", ["agent", "name", ...COUNTS], agents),
    tableOf("docs", ["path", "title", "holds"], docs),
    tableOf("gaps", ["statement", "replies"], gaps),
  ];
}

function checksTable(checks: TeamCheck[]): Table {
  const items = checks.map((check) => ({
    ...check,
    at: check.at.toISOString(),
    place: check.ticket?.url ?? check.place?.channel,
    reply: check.text,
  }));
  return tableOf(
    "checks",
    ["id", "at", "agent", "name", "place", "verdict", "outcome", "feedback", "overrideReason", "reply"],
    items,
  );
}
