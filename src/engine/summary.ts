import type { ClaimResult, Result } from "./result.js";
import { quoted } from "./words.js";

const MOST_NAMED = 2;

/** "6 of 7 statements match your docs", by sentences. Nothing for a reply with only one. */
export function tallyOf({ reply, claims, cautions }: Result): string | undefined {
  const statements = claims.filter(({ reason }) => reason !== "DEAD_LINK");
  const sentences = new Map(
    statements.map(({ sentence: { start, end } }) => [start, reply.slice(start, end)]),
  );
  const unchecked = cautions
    .filter(({ reason }) => reason === "EXTRACTION_GAP" || reason === "CLAIM_UNVERIFIED")
    .flatMap(({ words }) => words);
  const matched = [...sentences].filter(
    ([start, text]) =>
      statements.every(({ sentence, verdict }) => sentence.start !== start || verdict === "ALLOW") &&
      !unchecked.some((words) => text.includes(words)),
  ).length;
  const total =
    sentences.size +
    unchecked.filter((words) => ![...sentences.values()].some((text) => text.includes(words))).length;
  if (total < 2 || matched === 0) return undefined;
  if (matched === total) return `${total === 2 ? "Both" : `All ${total}`} statements match your docs`;
  return `${matched} of ${total} statements ${matched === 1 ? "matches" : "match"} your docs`;
}

/** Whether the built-in reader left something that a model could have decided. */
export function needsModel({ reader, claims, cautions }: Result): boolean {
  const isLeft = [...claims, ...cautions].some(({ reason }) =>
    ["EXTRACTION_GAP", "UNSUPPORTED", "UNCLEAR_MATCH"].includes(reason),
  );
  return reader.name === "builtin" && !reader.limited && isLeft;
}

/** The built-in reader leaves most of a long reply undecided, and a line for each would bury a real fault. */
export function undecidedIn({ reader, claims, headline }: Result): ClaimResult[] {
  const undecided = claims.filter(
    (claim) => claim.reason === "UNSUPPORTED" && !claim.closest?.otherValue && claim.headline !== headline,
  );
  return reader.name === "builtin" && undecided.length > 1 ? undecided : [];
}

/** “One”, “two” and 3 more. */
export function firstFew(texts: string[]): string {
  const more = texts.length > MOST_NAMED ? ` and ${texts.length - MOST_NAMED} more` : "";
  return texts.slice(0, MOST_NAMED).map(quoted).join(", ") + more;
}
