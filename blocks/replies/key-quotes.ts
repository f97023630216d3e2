import type { ClaimResult, Finding, Outcome, Quote } from "../../src/engine/result.js";
import type { Block } from "../text.js";
import { labelled, quoteRuns, sourceOf } from "./card-blocks.js";

const UNSETTLED: Outcome[] = ["conflicts", "dependsOnFact"];
const PLANNED: Outcome[] = ["proposal", "notYetEffective"];

export interface KeyQuote {
  quote: Quote;
  /** What it is to the finding, when it does not govern. */
  role?: string;
}

/** The passages that explain a finding at a glance. */
export function keyQuotesOf(finding: Finding | ClaimResult): KeyQuote[] {
  const { governing, others, reason } = finding;
  if ("closest" in finding && finding.closest) return [asClosest(finding.closest)];
  const having = (outcomes: Outcome[]) => others.filter(({ outcome }) => outcomes.includes(outcome));
  const isPlanned = reason === "PROPOSAL_ONLY" || reason === "CHANGE_SIGNALLED";
  return [
    ...(governing ? [governing] : having([...UNSETTLED, "unmetRequirement"])).map((quote) => ({ quote })),
    ...(isPlanned ? having(PLANNED) : []).map((quote) => ({ quote, role: "Not in force yet" })),
  ];
}

export function asClosest(quote: Quote): KeyQuote {
  return { quote, role: "Closest passage" };
}

/** Each passage once. When there are none, the closest one stands in. */
export function quotesToShow(quotes: KeyQuote[], closest: Quote[], most: number): KeyQuote[] {
  const shown: KeyQuote[] = quotes.length > 0 ? quotes : closest.slice(0, 1).map(asClosest);
  const byPlace = new Map(shown.map((key) => [`${key.quote.path}\n${key.quote.start}`, key]));
  return [...byPlace.values()].slice(0, most);
}

export function quoteBlocks(quotes: KeyQuote[], closest: Quote[], most: number): Block[] {
  return quotesToShow(quotes, closest, most).flatMap(({ quote, role }) =>
    labelled(`${role ? `${role}:` : "From"} ${sourceOf(quote)}`, quoteRuns(quote)),
  );
}
