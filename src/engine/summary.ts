import type { Result } from "./result.js";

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
