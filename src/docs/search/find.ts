import type { Audience } from "../../engine/doc-meta.js";
import type { Facts } from "../../engine/reading.js";
import { terms } from "../../language/terms.js";
import type { Passage } from "../doc.js";
import { Budget } from "./budget.js";
import type { Catalogue } from "./catalogue.js";

export interface SearchRequest {
  /** The reply's sentences; none for a question. */
  sentences: string[];
  customer: string;
  facts: Facts;
  audience: Audience;
}

export function findPassages(catalogue: Catalogue, request: SearchRequest): Passage[] {
  const searcher = catalogue.index.searcher(catalogue.circlesOf(request.audience));
  const texts = [[...request.sentences, request.customer].join(" "), ...request.sentences];
  const lists = texts.map((text) => searcher.search(new Map(terms(text).map((term) => [term, 1])), 40));
  const budget = new Budget();
  for (let rank = 0; rank < 40; rank++) {
    for (const hit of lists.flatMap((list) => list[rank] ?? [])) budget.take(hit.passage);
  }
  return [...budget.passages];
}
