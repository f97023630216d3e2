import type { Db } from "../../../db/database.js";
import { versionText } from "../../../db/docs.js";
import { cite, type Doc, type DocSentence, type Passage } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import { splitInSteps } from "../../docs/passages.js";
import { quoteOf } from "../../engine/finding.js";
import type { Span } from "../../engine/reading.js";
import type { Quote } from "../../engine/result.js";
import { overlaps } from "../../engine/words.js";
import { finishInTurns } from "../../util/event-loop.js";
import type { PassageState } from "./types.js";

/** Reads the versions that these quotes came from, and gives the way to tell what has become of each. */
export async function passageStates(
  db: Db,
  workspace: string,
  quotes: Quote[],
  library: Library,
): Promise<(quote: Quote) => PassageState> {
  const earlier = new Map<string, Passage[]>();
  for (const quote of quotes) {
    const doc = library.follow(quote.path);
    if (!doc || doc.hash === quote.hash || earlier.has(quote.hash)) continue;
    earlier.set(quote.hash, await passagesThen(db, workspace, quote, doc));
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

export interface NewAround {
  /** The headings, lead-ins, status lines and warnings that have come to govern it. */
  above: Quote[];
  /** The sentences that its section has gained. */
  beside: Quote[];
}

/** What is new around a quote whose own words still stand. */
export async function newAround(
  db: Db,
  workspace: string,
  quote: Quote,
  library: Library,
): Promise<NewAround> {
  const doc = library.follow(quote.path);
  if (!doc || doc.hash === quote.hash || !doc.text.includes(quote.quote)) return { above: [], beside: [] };
  const earlier = await passagesThen(db, workspace, quote, doc);
  if (earlier.length === 0) return { above: [], beside: [] };
  const passages = library.passagesOf(doc.path);
  const start = doc.text.indexOf(quote.quote);
  const holding = (all: Passage[], place: Span): Passage[] =>
    all.filter(({ sentences }) => sentences.some((sentence) => overlaps(sentence, place)));
  const own = holding(passages, { start, end: start + quote.quote.length });
  const sectionOf = ({ headings }: Passage): string => headings.join("\n");
  const quotesOf = (lines: DocSentence[], old: string[]): Quote[] => {
    const known = new Set(old);
    return lines.filter(({ text }) => !known.has(text)).map((line) => quoteOf(cite(doc, line), doc.meta));
  };
  return {
    above: quotesOf(
      own.flatMap((passage) => [...headingLines(passage, start), ...linesAbove(passage)]),
      holding(earlier, quote).flatMap(contextOf),
    ),
    beside: quotesOf(
      passages
        .filter((passage) => own.some((one) => sectionOf(one) === sectionOf(passage)))
        .flatMap(({ sentences }) => sentences),
      earlier.flatMap(({ sentences }) => sentences.map(({ text }) => text)),
    ),
  };
}

async function passagesThen(db: Db, workspace: string, { path, hash }: Quote, doc: Doc): Promise<Passage[]> {
  const text = (await versionText(db, workspace, path, hash)) ?? "";
  return finishInTurns(splitInSteps({ ...doc, hash, text }));
}

function headingLines({ doc, headings }: Passage, before: number): DocSentence[] {
  return headings.flatMap((text) => {
    const start = doc.text.lastIndexOf(text, before);
    if (start < 0) return [];
    return { text, start, end: start + text.length, line: doc.text.slice(0, start).split("\n").length };
  });
}

function linesAbove({ status, notes, lead }: Passage): DocSentence[] {
  return [...status, ...notes, ...lead];
}

function contextOf(passage: Passage): string[] {
  return [...passage.headings, ...linesAbove(passage).map(({ text }) => text)];
}

/** Each whole sentence with all that it is read under: the same words elsewhere are another rule. */
function inContext(passages: Passage[]): { start: number; end: number; meaning: string }[] {
  return passages.flatMap((passage) => {
    const context = contextOf(passage).join("\n");
    return passage.sentences.map(({ start, end, text }) => ({ start, end, meaning: `${context}\n${text}` }));
  });
}
