import type { Finding } from "../../engine/result.js";
import { unique } from "../../engine/words.js";
import { quotedHistoryIn, unknownInSignature } from "../../language/quoted-history.js";
import type { Examined } from "./examine.js";

/** What a result says about the check itself. */
export function noticesOf({ saved, found, links }: Examined, findings: Finding[], customer = ""): string[] {
  const { hasQuote, hasUnmarked } = quotedHistoryIn(saved.reply, customer);
  const cited = new Set(findings.map(({ governing }) => governing?.path));
  const stale = found.passages.flatMap(({ doc }) => (cited.has(doc.path) && doc.meta.stale) || []);
  const unchecked = unique(links.filter(({ state }) => state === "unchecked").map(({ text }) => text));
  return unique([
    ...saved.notices,
    ...(unchecked.length > 0
      ? [
          `Not checked, as ${unchecked.length > 1 ? "they are" : "it is"} not in your docs: ${unchecked.join(", ")}`,
        ]
      : []),
    ...stale.map(
      ({ source, lastSynced }) =>
        `${source} was last synced on ${lastSynced.slice(0, 10)}, so its docs may be out of date.`,
    ),
    ...(hasUnmarked
      ? [
          "The earlier message has no > marks, so it was checked as part of your reply. Remove it to check your words alone.",
        ]
      : []),
    ...(hasQuote ? ["Earlier messages quoted in the reply were not checked."] : []),
    ...unknownInSignature(saved.reply, customer).map(
      (address) => `The signature gives ${address}, which is not in your docs.`,
    ),
  ]);
}
