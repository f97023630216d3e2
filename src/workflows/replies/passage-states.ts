import type { Db } from "../../../db/database.js";
import { versionText } from "../../../db/docs.js";
import { cite, type Passage } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import { splitInSteps } from "../../docs/passages.js";
import { finishInTurns } from "../../docs/steps.js";
import { quoteOf } from "../../engine/finding.js";
import type { Quote } from "../../engine/result.js";
import { overlaps } from "../../engine/words.js";
import type { PassageState } from "./types.js";

/** Reads the versions that these quotes came from, and gives the way to tell what has become of each. */
export async function passageStates(
  db: Db,
  workspace: string,
  quotes: Quote[],
  library: Library,
): Promise<(quote: Quote) => PassageState> {
  const earlier = new Map<string, Passage[]>();
  for (const { path, hash } of quotes) {
    const doc = library.follow(path);
    if (!doc || doc.hash === hash || earlier.has(hash)) continue;
    const text = (await versionText(db, workspace, path, hash)) ?? "";
    earlier.set(hash, await finishInTurns(splitInSteps({ ...doc, hash, text })));
  }

  return (quote) => {
    const doc = library.follow(quote.path);
    // A rename under 0.1.0 was not recorded.
    if (!doc) return library.list([]).some(({ hash }) => hash === quote.hash) ? "unchanged" : "gone";
    const wasInForce = !("outcome" in quote && quote.outcome === "excluded");
    if (doc.meta.outdated && wasInForce) return "outdated";
    if (doc.meta.kind !== quote.kind) return "changed";
    if (doc.hash === quote.hash) return "unchanged";
    const quoted = inContext(earlier.get(quote.hash) ?? []).filter((sentence) => overlaps(sentence, quote));
    const present = new Set(inContext(library.passagesOf(doc.path)).map(({ meaning }) => meaning));
    return quoted.length > 0 && quoted.every(({ meaning }) => present.has(meaning)) ? "unchanged" : "changed";
  };
}

/** The lead-ins, status lines and warnings that have come to govern a quote whose own words still stand. */
export async function addedAbove(
  db: Db,
  workspace: string,
  quote: Quote,
  library: Library,
): Promise<Quote[]> {
  const doc = library.follow(quote.path);
  if (!doc?.text.includes(quote.quote)) return [];
  const earlier = await versionText(db, workspace, quote.path, quote.hash);
  const start = doc.text.indexOf(quote.quote);
  const place = { start, end: start + quote.quote.length };
  return library
    .passagesOf(doc.path)
    .filter(({ sentences }) => sentences.some((sentence) => overlaps(sentence, place)))
    .flatMap(({ status, notes, lead }) => [...status, ...notes, ...lead])
    .map((line) => quoteOf(cite(doc, line), doc.meta))
    .filter((line) => earlier && !earlier.includes(line.quote));
}

/** Each whole sentence with all that it is read under: the same words elsewhere are another rule. */
function inContext(passages: Passage[]): { start: number; end: number; meaning: string }[] {
  return passages.flatMap(({ headings, lead, status, notes, sentences }) => {
    const context = [...headings, ...[...lead, ...status, ...notes].map(({ text }) => text)].join("\n");
    return sentences.map(({ start, end, text }) => ({ start, end, meaning: `${context}\n${text}` }));
  });
}
