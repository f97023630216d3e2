import { checkedIn, type ReplyCounts, type WeekFigures } from "../../src/workflows/team/figures.js";
import { type Block, clip, context, mrkdwn, oneLine, richText } from "../text.js";

const BAR = 16;
const MAX_LABEL = 18;

const COLUMNS: [string, keyof ReplyCounts][] = [
  ["Before", "checkedBefore"],
  ["After", "checkedAfter"],
  ["Caught", "caught"],
  ["Corrected", "corrected"],
  ["Anyway", "sentAnyway"],
  ["False", "falseAlarms"],
];

const number = (count: number): string => count.toLocaleString("en");

/** "5 Oct". A week is a calendar date, which a reader's time zone must not shift. */
export function weekWords(week: string): string {
  return new Date(week).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
}

export function totals(counts: ReplyCounts): Block {
  const { checkedBefore, checkedAfter, notChecked, caught, corrected, sentAnyway, falseAlarms } = counts;
  const fields = [
    `*Replies checked*\n${number(checkedBefore)} before sending, ${number(checkedAfter)} after`,
    `*Wrong replies caught*\n${number(caught)}, with ${number(corrected)} corrected`,
    `*Sent anyway*\n${number(sentAnyway)}`,
    `*False alarms*\n${number(falseAlarms)}`,
    ...(notChecked > 0 ? [`*Could not be checked*\n${number(notChecked)}`] : []),
  ];
  return { type: "section", fields: fields.map((text) => mrkdwn(text)) };
}

/** Bars of text, which need no image host and show in Home as in a message. */
export function trendChart(weeks: WeekFigures[]): Block[] {
  const most = Math.max(1, ...weeks.map(({ caught }) => caught));
  const length = (count: number): number => Math.ceil((count * BAR) / most);
  const lines = weeks.map((week) => {
    const { caught, corrected } = week;
    const rest = caught > corrected ? Math.max(1, length(caught) - length(corrected)) : 0;
    const bar = "█".repeat(length(caught) - rest) + "░".repeat(rest);
    const share = `${number(caught)} of ${number(checkedIn(week))}`;
    return `${weekWords(week.week).padStart(7)} ${bar.padEnd(BAR)} ${share}`;
  });
  return [
    richText(lines.join("\n"), "preformatted"),
    context("Wrong replies caught each week, out of those checked.  █ corrected  ░ not corrected"),
  ];
}

export function countsTable(title: string, rows: (ReplyCounts & { label: string })[]): Block {
  const labels = [title, ...rows.map(({ label }) => clip(oneLine(label), MAX_LABEL))];
  const width = Math.max(...labels.map(({ length }) => length));
  const lines = labels.map((label, at) => {
    const row = rows[at - 1];
    const cells = COLUMNS.map(([name, count]) => (row ? number(row[count]) : name).padStart(name.length));
    return [label.padEnd(width), ...cells].join("  ");
  });
  return richText(lines.join("\n"), "preformatted");
}
