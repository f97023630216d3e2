import type { CheckRecord, SavedReading } from "../../engine/check-record.js";
import { InputError } from "../../engine/input-error.js";
import type { Result } from "../../engine/result.js";
import type { Secrets } from "../../language/masking.js";
import { type Examined, examine } from "./examine.js";
import { type CheckContext, MAX_DRAFT, prepare, refuseIfLong, reveal } from "./input.js";
import { closestTo, noticesOf } from "./notices.js";
import { proposeFix } from "./propose-fix/propose.js";
import { stillOpenIn, suggest } from "./suggest.js";
import type { CheckDeps, Checked, CheckInput } from "./types.js";

export { MAX_DRAFT, reveal };

export const NO_DOCS = {
  verdict: "UNAVAILABLE",
  reason: "NO_DOCS",
  headline: "There are no docs to check against yet.",
  reader: { name: "builtin" },
} as const;

/** Checks a draft against the docs. It stores and sends nothing. */
export async function checkReply(
  input: CheckInput,
  deps: CheckDeps,
  options: { suggest?: boolean } = {},
): Promise<Checked> {
  const { at, audience, audienceUnknown, customer = "" } = input;
  refuseIfLong("The draft", input.draft);
  // A ticket's message is not the agent's to shorten, so a long one is cut rather than refused.
  const texts = { draft: input.draft, customer: customer.slice(0, MAX_DRAFT), facts: input.facts ?? {} };
  const { draft, secrets, ...masked } = prepare({ ...texts, verbatim: input.verbatim }, deps, audience);
  if (!draft.trim())
    throw new InputError("EMPTY_DRAFT", "The draft is empty. Give the reply that you want to check.");

  const about: CheckContext = { ...deps, ...masked, at, audience, audienceUnknown };
  if (deps.library.count(audience) === 0) return withoutDocs(draft, about, secrets);
  const examined = await examine(draft, about);
  const result = resultOf(examined, about);
  if (customer.length > MAX_DRAFT)
    result.notices.push("Only the start of the customer's long message was read.");

  const better = options.suggest === false ? undefined : await suggest(examined, about);
  if (!better) return finish(result, [examined.saved], about, secrets);
  const { verdict, reason, headline } = better.judgement;
  const stillOpen = stillOpenIn(better);
  const suggestion = {
    text: better.saved.reply,
    verdict,
    reason,
    headline,
    ...(stillOpen.length > 0 && { stillOpen }),
  };
  return finish({ ...result, suggestion }, [examined.saved, better.saved], about, secrets);
}

/** Checks the exact text again, against the docs as they are now. It reads only if the passages changed. */
export async function recheck(
  record: CheckRecord,
  which: "draft" | "suggestion",
  now: Pick<CheckInput, "at" | "audience" | "audienceUnknown">,
  deps: CheckDeps,
  secrets: Secrets,
): Promise<Checked> {
  const { customer, facts, result, readings } = record;
  const text = which === "draft" ? result.reply : result.suggestion?.text;
  if (text === undefined)
    throw new InputError("NO_SUGGESTION", "This check has no suggested reply to approve.");
  const about: CheckContext = { ...deps, ...now, customer, facts };
  if (deps.library.count(now.audience) === 0) return withoutDocs(text, about, secrets);
  const examined = await examine(
    text,
    about,
    readings.find(({ reply }) => reply === text),
  );
  return finish(resultOf(examined, about), [examined.saved], about, secrets);
}

function resultOf(examined: Examined, about: CheckContext): Result {
  const { judgement, saved, found } = examined;
  const { verdict, reason, headline, claims, unanswered, cautions } = judgement;
  const undecided = [
    ...claims
      .filter(({ reason, governing, others }) => reason !== "DEAD_LINK" && !governing && others.length === 0)
      .map(({ sentence }) => saved.reply.slice(sentence.start, sentence.end)),
    ...cautions
      .filter((caution) => caution.reason !== "INSTRUCTION_IN_REPLY" && !caution.quote)
      .flatMap(({ words }) => words),
    ...unanswered.filter(({ governing }) => !governing).map(({ question }) => question),
  ];
  return {
    verdict,
    reason,
    headline,
    reader: saved.reader,
    reply: saved.reply,
    claims,
    unanswered,
    cautions,
    closest: closestTo(undecided, found.passages),
    notices: noticesOf(examined, claims, about.customer),
    suggestion: null,
    fix: proposeFix(examined, about),
  };
}

function withoutDocs(reply: string, about: CheckContext, secrets: Secrets): Checked {
  const nothing = {
    claims: [],
    unanswered: [],
    cautions: [],
    closest: [],
    notices: [],
    suggestion: null,
    fix: null,
  };
  return finish({ ...NO_DOCS, reply, ...nothing }, [], about, secrets);
}

function finish(
  result: Result,
  readings: SavedReading[],
  { customer, facts }: CheckContext,
  secrets: Secrets,
): Checked {
  return { result: reveal(result, secrets), record: { customer, facts, result, readings }, secrets };
}
