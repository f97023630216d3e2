import type { CheckKey, CitationRow } from "../../../db/checks.js";
import { storable } from "../../../db/storable.js";
import type { UnreadableDoc } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import type { CheckRecord } from "../../engine/check-record.js";
import { maySee } from "../../engine/doc-meta.js";
import type { ClaimResult, DocsAnswer, Finding, Quote, Result } from "../../engine/result.js";
import { evidenceOf, findingsOf } from "../../engine/result.js";
import { withoutDetails } from "../check/customer-details.js";
import { caseOf, questionAbout } from "../check/gaps.js";
import type { Asker } from "../ports.js";

/** A row for each doc whose words or name could show in this check. */
export function citationsIn(
  key: CheckKey,
  kept: CheckRecord | DocsAnswer,
  library: Library,
  unreadable: UnreadableDoc[] = [],
): CitationRow[] {
  const readings = "result" in kept ? kept.readings.map(({ reading }) => reading) : [];
  const quotes = quotesIn(kept);
  const paths = new Set([
    ...[...quotes, ...unreadable].map(({ path }) => path),
    ...readings.flatMap(({ claims, unanswered, unreadSources }) => [
      ...[...claims, ...unanswered].flatMap(({ statements }) =>
        statements.map(({ citation }) => citation.path),
      ),
      ...unreadSources,
    ]),
  ]);
  const blamed = "result" in kept ? blamedPaths(kept.result) : [];
  return [...paths].map((path) => {
    const doc = library.get(path, "all");
    return {
      workspace: key.workspace,
      checkId: key.id,
      path,
      title: storable(doc?.meta.title ?? path),
      hash: quotes.find((quote) => quote.path === path)?.hash ?? doc?.hash ?? "",
      audience: doc?.meta.audience ?? unreadable.find((named) => named.path === path)?.audience ?? [],
      causedHold: blamed.includes(path),
    };
  });
}

export function quotesIn(kept: CheckRecord | DocsAnswer): Quote[] {
  const outcome = "result" in kept ? kept.result : kept;
  return [
    ...findingsOf(outcome).flatMap(evidenceOf),
    ...outcome.closest,
    ...("result" in kept ? kept.result.cautions.flatMap(({ quote }) => quote ?? []) : []),
  ];
}

/** A result names an unreadable doc only in words, so search is asked which it was. */
export function unreadableIn(
  kept: CheckRecord | DocsAnswer,
  text: string,
  asker: Asker,
  library: Library,
): UnreadableDoc[] {
  const reasons = "result" in kept ? kept.result.cautions : [kept];
  if (!reasons.some(({ reason }) => reason === "SOURCE_UNREAD")) return [];
  const { customer, facts } = "result" in kept ? kept : { customer: "", facts: {} };
  return library.unreadableFor({ sentences: [text], customer, facts, audience: asker.groups });
}

/** The doc that gave the held answer, or failing that, the one that the reply missed. */
function blamedPaths({ claims }: Result): string[] {
  return claims
    .filter(({ verdict }) => verdict === "HOLD")
    .flatMap(({ governing, others }) => {
      const misleading = others.filter(({ saysTheSame, outcome }) => saysTheSame && outcome !== "outOfScope");
      return misleading.length > 0 ? misleading : (governing ?? []);
    })
    .map(({ path }) => path);
}

export function unansweredIn(kept: CheckRecord | DocsAnswer): string[] {
  const known = "result" in kept && kept.result.reader.name === "builtin" ? caseOf(kept) : undefined;
  const worded = (finding: Finding | ClaimResult): string => {
    if (!known || !("sentence" in finding)) return finding.question;
    const { start, end } = finding.sentence;
    return questionAbout(withoutDetails(known.reply.slice(start, end), known));
  };
  const gaps = findingsOf("result" in kept ? kept.result : kept).filter(
    ({ reason }) => reason === "UNSUPPORTED",
  );
  return [...new Set(gaps.map((gap) => storable(worded(gap)).trim()).filter(Boolean))];
}

/** Both then and now: a doc that is open today may have held other text when it was restricted. */
export function maySeeCited(
  viewer: Asker,
  { path, audience }: Pick<CitationRow, "path" | "audience">,
  library: Library,
): boolean {
  return [audience, library.audienceOf(path)].every((groups) => maySee(viewer.groups, { audience: groups }));
}
