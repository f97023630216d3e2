import { stripVTControlCharacters } from "node:util";
import { leadingClaim } from "../engine/judge.js";
import type { ClaimResult, Finding, Quote, Result } from "../engine/result.js";
import { needsModel, tallyOf } from "../engine/summary.js";
import { VERDICT_LABELS } from "../engine/verdicts.js";
import { quoted, unique } from "../engine/words.js";

const WORTH_SHOWING = ["conflicts", "dependsOnFact", "proposal", "notYetEffective"];

/** A result for a person at a terminal. */
export function printResult(result: Result): string {
  const { verdict, headline, reader, suggestion, fix } = result;
  const all: (Finding | ClaimResult)[] = [...result.claims, ...result.unanswered];
  const lead = leadingClaim(result.claims);
  const flagged = all.filter((finding) => finding.verdict !== "ALLOW" || !("text" in finding));
  // What matched is only counted, unless nothing else is there to show.
  const shown =
    verdict === "ALLOW" || all.length === 1
      ? all
      : flagged.toSorted((a, b) => Number(b === lead) - Number(a === lead));
  // A statement's own closest rule says more than the passages closest to the whole reply.
  const closest = result.claims.some((claim) => claim.closest) ? [] : result.closest;
  const tally = tallyOf(result);
  const blocks = [
    [`${reader.limited ? "Limited check. " : ""}${VERDICT_LABELS[verdict]}: ${headline}`],
    ...shown.map((finding) =>
      findingLines(finding, verdict !== "ALLOW" && finding.headline !== headline && all.length > 1),
    ),
    ...result.cautions.map(({ message, quote }) => [
      ...(message === headline ? [] : [`Also: ${message}`]),
      ...(quote ? quoteLines(quote) : []),
    ]),
    tally ? [`${tally}.`] : [],
    closest.length > 0 ? ["Closest in the docs:", ...closest.flatMap((quote) => quoteLines(quote))] : [],
    suggestion
      ? [
          `Suggested reply (${VERDICT_LABELS[suggestion.verdict]}):`,
          indent(suggestion.text),
          ...(suggestion.stillOpen ?? []).map((words) => `Still to check: ${quoted(words)}`),
        ]
      : [],
    fix
      ? [`Suggested fix to ${fix.path}: ${fix.why}`, indent(`- ${fix.before}`), indent(`+ ${fix.after}`)]
      : [],
    [
      ...result.notices,
      `Read by ${reader.name === "builtin" ? "the built-in reader" : `${reader.name} (${reader.model})`}.`,
      ...(needsModel(result) ? ["A model would read the rest. Set AI_PROVIDER and its key to use one."] : []),
    ],
  ];
  const text = unique(blocks.map((lines) => lines.join("\n")))
    .filter(Boolean)
    .join("\n\n");
  // Drafts and docs must not drive the terminal.
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, "");
}

function findingLines(
  { verdict, headline, governing, others, missingFact, nearestPage, closest }: Finding & Partial<ClaimResult>,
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
    ...quotes.flatMap((quote) => quoteLines(quote)),
    ...(closest ? quoteLines(closest, "Closest rule: ") : []),
    ...(nearestPage ? [`  Did you mean ${nearestPage.title}? ${nearestPage.url}`] : []),
    ...(choices ? [`  Check again with ${choices.join(" or ")}`] : []),
  ];
}

function quoteLines({ path, line, quote }: Quote, role = ""): string[] {
  return [`  ${role}${path}:${line}`, `  > ${quote.replace(/\s+/g, " ")}`];
}

function indent(text: string): string {
  return text.replace(/^/gm, "  ");
}
