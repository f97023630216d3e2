import { stripVTControlCharacters } from "node:util";
import type { Finding, Quote, Result } from "../engine/result.js";
import { VERDICT_LABELS } from "../engine/verdicts.js";
import { unique } from "../engine/words.js";

const WORTH_SHOWING = ["conflicts", "dependsOnFact", "proposal", "notYetEffective"];

/** A result for a person at a terminal. */
export function printResult(result: Result): string {
  const { verdict, headline, reader, suggestion, fix } = result;
  const findings = [...result.claims, ...result.unanswered];
  const sourceUnread = result.cautions.some(({ reason }) => reason === "SOURCE_UNREAD");
  const blocks = [
    [`${reader.limited ? "Limited check. " : ""}${VERDICT_LABELS[verdict]}: ${headline}`],
    ...findings.map((finding) => findingLines(finding, !sourceUnread && findings.length > 1)),
    result.cautions.filter(({ message }) => message !== headline).map(({ message }) => `Also: ${message}`),
    result.closest.length > 0 ? ["Closest in the docs:", ...result.closest.flatMap(quoteLines)] : [],
    suggestion ? [`Suggested reply (${VERDICT_LABELS[suggestion.verdict]}):`, indent(suggestion.text)] : [],
    fix
      ? [`Suggested fix to ${fix.path}: ${fix.why}`, indent(`- ${fix.before}`), indent(`+ ${fix.after}`)]
      : [],
    [
      ...result.notices,
      `Read by ${reader.name === "builtin" ? "the built-in reader" : `${reader.name} (${reader.model})`}.`,
    ],
  ];
  const text = unique(blocks.map((lines) => lines.join("\n")))
    .filter(Boolean)
    .join("\n\n");
  // Drafts and docs must not drive the terminal.
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

function findingLines(
  { verdict, headline, governing, others, missingFact }: Finding,
  titled: boolean,
): string[] {
  const quotes = [
    ...(governing ? [governing] : []),
    ...others.filter(({ outcome }) => WORTH_SHOWING.includes(outcome)),
  ];
  const choices = missingFact?.options.map(
    (option) => `--fact ${JSON.stringify(`${missingFact.name}=${option}`)}`,
  );
  return [
    ...(titled ? [`${VERDICT_LABELS[verdict]}: ${headline}`] : []),
    ...quotes.flatMap(quoteLines),
    ...(choices ? [`  Check again with ${choices.join(" or ")}`] : []),
  ];
}

function quoteLines({ path, line, quote }: Quote): string[] {
  return [`  ${path}:${line}`, `  > ${quote.replace(/\s+/g, " ")}`];
}

function indent(text: string): string {
  return text.replace(/^/gm, "  ");
}
