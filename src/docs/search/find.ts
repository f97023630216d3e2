import { type Audience, maySee } from "../../engine/doc-meta.js";
import { isForeign } from "../../language/languages.js";
import { byPath } from "../by-path.js";
import type { Doc, Passage } from "../doc.js";
import { Budget, budgetFor, PASSAGE_BUDGET } from "./budget.js";
import type { DocIndex } from "./doc-index.js";
import { passagesNaming } from "./naming.js";
import { type Asked, rank } from "./rank.js";
import type { Searcher } from "./searcher.js";

export interface SearchRequest extends Asked {
  audience: Audience;
  /** Characters of passages to give. By default it grows with the sentences. */
  budget?: number;
}

/** How full the budget may get at each step; what one step leaves goes to the next. */
const UP_TO = { firstHits: 0.85, bestHits: 0.6, naming: 0.68, neighbours: 0.8 };
/** What docs that set a found doc aside may take, on top of the best hits. */
const OVERRIDING_SHARE = 0.25;
/** The pages read through, besides those linked, and the share of the budget that the first may take. */
const PAGES = { best: 3, share: 0.3, falling: 0.7, upTo: 0.88 };
const PAGE_PASSAGES = 60;
const STRONG_HITS = 4;
/** Beyond this many docs, filling the budget blindly would be no better than chance. */
const SMALL_LIBRARY = 50;

/** The passages that a check reads, best first. `linked` are the pages that the reply links to. */
export function findPassages(
  docIndex: DocIndex,
  searcher: Searcher,
  request: SearchRequest,
  linked: Doc[],
): Passage[] {
  const { docs, size } = docIndex.totals(request.audience);
  const { passages: ranked, pages, scores } = rank(request, searcher, (doc) => docIndex.entryOf(doc).slots);
  const budget = new Budget(request.budget ?? budgetFor(request.sentences));
  if (size <= Math.max(budget.size, PASSAGE_BUDGET))
    return [...new Set([...ranked, ...allPassages(docIndex, request.audience)])];

  const fill = (passages: Passage[], share = 1): void => {
    for (const passage of passages) budget.take(passage, budget.size * share);
  };
  const neighbours = (passage: Passage): Passage[] => {
    const all = docIndex.entryOf(passage.doc).passages;
    const at = all.indexOf(passage);
    return [all[at + 1], all[at - 1]].filter((beside) => beside !== undefined);
  };
  // The rule that an exception makes may stand apart from the sentence that names the other doc.
  const withBestOfDoc = (passage: Passage, count: number): Passage[] => [
    passage,
    ...scores.best(count, docIndex.entryOf(passage.doc).slots).map((hit) => hit.passage),
  ];
  const naming = (named: Doc[], how: "overriding" | "anyhow"): Passage[] =>
    named.flatMap((doc) => passagesNaming(docIndex.entryOf(doc), scores, how));

  // It stops at the first that does not fit, so that a short, weak hit never takes a better one's place.
  for (const [place, passage] of ranked.entries()) {
    const share = place <= request.sentences.length ? UP_TO.firstHits : UP_TO.bestHits;
    if (!budget.take(passage, Math.min(budget.size, PASSAGE_BUDGET) * share)) break;
  }
  const found = [...new Set([...budget.passages].map(({ doc }) => doc))];
  fill(
    naming(found, "overriding").flatMap((passage) => [...withBestOfDoc(passage, 2), ...neighbours(passage)]),
    budget.spent / budget.size + OVERRIDING_SHARE,
  );
  // An agent writes a long reply from a page or two, in other words than theirs.
  const isLong = budget.size > PASSAGE_BUDGET;
  for (const [place, doc] of [
    ...new Set([...linked, ...(isLong ? pages.slice(0, PAGES.best) : [])]),
  ].entries()) {
    const { slots, passages } = docIndex.entryOf(doc);
    const best = scores.best(PAGE_PASSAGES, slots).map(({ passage }) => passage);
    const share = budget.spent / budget.size + PAGES.share * PAGES.falling ** place;
    fill([...best, ...passages.slice(0, PAGE_PASSAGES)], Math.min(share, PAGES.upTo));
  }
  fill(
    naming(found.slice(0, STRONG_HITS), "anyhow").flatMap((passage) => withBestOfDoc(passage, 1)),
    UP_TO.naming,
  );
  fill(
    ranked
      .slice(0, STRONG_HITS)
      .flatMap((hit) => neighbours(hit).filter(({ headings }) => headings === hit.headings)),
    UP_TO.neighbours,
  );
  fill(ranked);
  fill([...budget.passages].flatMap(neighbours));
  // Words find little in a language that the docs are not in, yet a model can read across.
  if (docs <= SMALL_LIBRARY && isForeign(request.sentences.join(" ") || request.customer)) {
    const all = allPassages(docIndex, request.audience);
    fill(all.filter(({ sentences }) => sentences.some(({ text }) => /\d/.test(text))));
    fill(all);
  }
  return [...budget.passages];
}

function allPassages(docIndex: DocIndex, audience: Audience): Passage[] {
  return [...docIndex.entries.values()]
    .filter(({ doc }) => maySee(audience, doc.meta))
    .sort((a, b) => byPath(a.doc, b.doc))
    .flatMap(({ passages }) => passages);
}
