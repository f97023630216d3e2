import { quoteOf } from "./finding.js";
import type { CheckedLink } from "./links.js";
import type { OwnerAnswer } from "./owner-answers.js";
import type { Reading } from "./reading.js";
import type { Caution, Finding } from "./result.js";
import type { Context } from "./weigh.js";
import { quoted, unique } from "./words.js";

/** What is known about a check besides its reading. */
export interface Circumstances extends Context {
  /** Plain names of the card numbers or secrets in the draft. */
  sensitive?: string[];
  links?: CheckedLink[];
  /** Paths or names of unreadable docs that search matched. */
  unreadable?: string[];
  /** Names of the sources whose latest changes were not read. Any of those could bear on the reply. */
  sourcesBehind?: string[];
  /** Restricted docs were hidden because group membership could not be looked up. */
  audienceUnknown?: boolean;
  /** It only corrects an earlier reply, so the customer's questions are not its to answer. */
  isFollowUp?: boolean;
  /** A model is set up, but the built-in reader had to answer. */
  limited?: boolean;
  ownerAnswers?: OwnerAnswer[];
}

/** Everything that makes a reply Double-check at best, the most pressing first. */
export function cautionsOf(reading: Reading, open: Finding[], circumstances: Circumstances): Caution[] {
  const { sensitive = [], unreadable = [], audienceUnknown, limited } = circumstances;
  const cautions: Caution[] = [];
  const add = (reason: Caution["reason"], words: string[], message: (first: string) => string): void => {
    if (words[0] !== undefined) cautions.push({ reason, message: message(words[0]), words });
  };
  const warn = (reason: Caution["reason"], message: string): void => {
    cautions.push({ reason, message, words: [] });
  };

  const instructions = reading.parts.filter(({ kind }) => kind === "instruction").map(({ text }) => text);
  add(
    "INSTRUCTION_IN_REPLY",
    instructions,
    (first) => `${quoted(first)} speaks to the checker, not the customer.`,
  );
  if (sensitive.length > 0) {
    warn("SENSITIVE_DATA", `The reply holds something that should stay private: ${sensitive.join(", ")}.`);
  }
  for (const { part, citation } of reading.warnings ?? []) {
    const [doc, advice] = [circumstances.docs.get(citation.path), reading.parts[part]?.text];
    if (!doc || !advice) continue;
    const message = `Your docs give a warning that the reply leaves out, about ${quoted(advice)}.`;
    cautions.push({ reason: "OMITTED_WARNING", message, words: [advice], quote: quoteOf(citation, doc) });
  }
  const gaps = gapsIn(reading);
  const more = gaps.length > 1 ? ` and ${gaps.length - 1} more` : "";
  const isAll = gaps.length > 1 && reading.parts.every(({ kind }) => kind === "unread");
  add(
    "EXTRACTION_GAP",
    gaps,
    (first) => `Couldn't check ${isAll ? "any of this reply" : quoted(first) + more} against your docs.`,
  );
  add(
    "CLAIM_UNVERIFIED",
    reading.droppedClaims,
    (first) => `Couldn't be sure what ${quoted(first)} promises.`,
  );
  for (const path of unique([...unreadable, ...unreadSources(reading, circumstances)])) {
    const name = circumstances.docs.get(path)?.title ?? path;
    warn(
      "SOURCE_UNREAD",
      `${name ? quoted(name) : "A passage"} may bear on this, but could not be read reliably.`,
    );
  }
  for (const source of circumstances.sourcesBehind ?? []) {
    warn(
      "SOURCE_UNREAD",
      `${quoted(source)} has changes that SureSend has not taken in yet, so this may rest on an old rule.`,
    );
  }
  if (audienceUnknown) {
    warn("SOURCE_UNREAD", "Your groups could not be looked up, so any restricted docs were left out.");
  }
  for (const { question } of open) warn("TOPIC_GAP", `The reply leaves a question open: ${quoted(question)}`);
  if (limited) warn("MODEL_UNAVAILABLE", "The model could not answer, so only the built-in reader ran.");
  return cautions;
}

function gapsIn({ parts, claims, strays, droppedClaims }: Reading): string[] {
  const counts = new Map<number, number>();
  for (const { part } of claims) counts.set(part, (counts.get(part) ?? 0) + 1);
  const incomplete = parts.filter((part, index) => {
    const found = counts.get(index) ?? 0;
    return part.kind === "unread" || found < Math.max(part.claims, part.kind === "claim" ? 1 : 0);
  });
  const gaps = unique([...incomplete.map(({ text }) => text), ...strays]);
  // A sentence whose claim was dropped has a caution of its own.
  return gaps.filter((gap) => !droppedClaims.some((dropped) => dropped.includes(gap)));
}

/** A statement from a doc that we know nothing about counts as unread, never as absent. */
function unreadSources({ claims, unreadSources: dropped }: Reading, { docs }: Context): string[] {
  const cited = claims.flatMap(({ statements }) => statements.map(({ citation }) => citation.path));
  return [...dropped, ...(cited.some((path) => !docs.has(path)) ? [""] : [])];
}
