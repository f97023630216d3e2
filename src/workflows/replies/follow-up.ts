import { findApproval } from "../../../db/approvals.js";
import type { CheckRow } from "../../../db/checks.js";
import { plainText } from "../../docs/split/inline.js";
import type { Result } from "../../engine/result.js";
import { holdingLine } from "../../language/holding-line.js";
import { detectLanguage, isForeign, type Language } from "../../language/languages.js";
import { splitSentences } from "../../language/sentences.js";
import { SPEECH } from "../../language/speech.js";
import { checkReply, recheck } from "../check/check.js";
import type { Asker } from "../ports.js";
import { isStop } from "./current-check.js";
import { checkDepsFor, momentOf } from "./run-check.js";
import type { NewCheck } from "./stored-check.js";
import type { ReplyDeps, ReplyInput } from "./types.js";

/** Worded so that the built-in reader takes each for courtesy, and a right follow-up passes. */
const APOLOGIES: Record<Language, string> = {
  en: "I'm sorry I got that wrong.",
  fr: "Toutes mes excuses pour cette erreur.",
};
const RIGHT_LINK: Record<Language, string> = { en: "Here is the link:", fr: "Voici le lien :" };
const PLACEHOLDER = /\[[a-z]+ \d+\]/;

/** What to tell a customer who has had the checked reply: only what its suggestion corrects, if it has one. */
export function followUpText({
  reply,
  suggestion,
}: Pick<Result, "reply" | "suggestion">): string | undefined {
  const said = new Set(sentencesOf(reply));
  const corrected = sentencesOf(suggestion?.text ?? "").filter((sentence) => !said.has(sentence));
  return corrected.length > 0 ? withApology(corrected, reply) : undefined;
}

/**
 * The follow-up to an approved reply, for the same ticket and case, to be checked like any draft.
 * `otherwise` are the docs' own sentences, for when the reply's cannot be corrected.
 */
export async function followUpInput(
  asker: Asker,
  row: CheckRow,
  otherwise: string[],
  deps: ReplyDeps,
): Promise<ReplyInput | undefined> {
  const record = (await findApproval(deps.db, row))?.record;
  if (!record) return undefined;
  const checkDeps = await checkDepsFor(asker, deps, row);
  const { result } = await recheck(record, "draft", momentOf(asker, deps), checkDeps, {}, { suggest: true });
  const text = followUpText(result);
  // The private details that a placeholder stood for are erased by now.
  const draft = text && !PLACEHOLDER.test(text) ? text : withApology(otherwise, result.reply);
  const { customer, facts } = record;
  return { draft, customer, facts, ticket: row.ticket?.url };
}

/**
 * Checks the follow-up to a reply that was found faulty after it was sent, and gives it ready for `saveCheck`.
 * `faulty` has the private details back in.
 */
export async function checkFollowUp(
  asker: Asker,
  faulty: Result,
  about: Omit<ReplyInput, "draft">,
  deps: ReplyDeps,
): Promise<Pick<NewCheck, "asker" | "text" | "found" | "private">> {
  const check = async (draft: string) => {
    const checkDeps = await checkDepsFor(asker, deps);
    const input = { ...about, draft, verbatim: true, isFollowUp: true, ...momentOf(asker, deps) };
    return { ...(await checkReply(input, checkDeps, { suggest: false })), library: checkDeps.library };
  };
  const correction = correctionOf(faulty);
  const best = correction ? await check(correction) : undefined;
  const holding = withApology([holdingLine(detectLanguage(faulty.reply))], faulty.reply);
  const { record, result, secrets, library } = best && !isStop(best.result) ? best : await check(holding);
  return {
    // Whichever budget paid for it, it is an agent's own draft from here on.
    asker: { ...asker, via: "slack" },
    text: record.result.reply,
    found: { kept: record, library },
    private: { typed: { ...about, draft: result.reply }, secrets },
  };
}

/** No suggestion mends a link, and only a model's adds a warning. */
function correctionOf(faulty: Result): string | undefined {
  const { reply, verdict, claims, cautions } = faulty;
  const label = RIGHT_LINK[detectLanguage(reply) ?? "en"];
  const links = claims.flatMap(({ nearestPage }) => (nearestPage ? `${label} ${nearestPage.url}` : []));
  const corrected = followUpText(faulty);
  if (corrected) return [corrected, ...links].join(" ");
  const warnings = cautions.flatMap(({ reason, quote }) =>
    reason === "OMITTED_WARNING" && quote ? plainText(quote.quote) : [],
  );
  const additions = [...warnings, ...links];
  // Beside a wrong answer, these alone would pass for the whole correction.
  return verdict !== "HOLD" && additions.length > 0 ? withApology(additions, reply) : undefined;
}

/** There is no apology in a language that we cannot write. */
function withApology(sentences: string[], reply: string): string {
  const language = detectLanguage(reply) ?? "en";
  const apology = isForeign(reply) ? [] : [APOLOGIES[language]];
  return [...apology, ...sentences.map((sentence) => withoutGreeting(sentence, language))].join(" ");
}

function withoutGreeting(sentence: string, language: Language): string {
  const [, opening, first = "", rest] = /^([^,\d]{1,30}),\s+(.)(.*)$/su.exec(sentence) ?? [];
  return opening && SPEECH[language].opens("hello", opening) ? first.toUpperCase() + rest : sentence;
}

function sentencesOf(text: string): string[] {
  return splitSentences(text).map(({ start, end }) => text.slice(start, end));
}
