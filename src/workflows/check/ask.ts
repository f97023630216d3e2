import { cautionsOf } from "../../engine/cautions.js";
import { InputError } from "../../engine/input-error.js";
import { capped, type Decision, settle } from "../../engine/judge.js";
import type { DocsAnswer } from "../../engine/result.js";
import { mostSevere } from "../../engine/verdicts.js";
import { NO_DOCS } from "./check.js";
import { closestTo } from "./closest.js";
import { circumstancesOf, examine } from "./examine.js";
import { type CheckContext, prepare, refuseIfLong, unmaskAll } from "./input.js";
import { noticesOf } from "./notices.js";
import type { CheckDeps, CheckInput } from "./types.js";

export interface DocsQuestion extends Pick<CheckInput, "facts" | "at" | "audience" | "audienceUnknown"> {
  question: string;
}

const NO_ANSWER: Decision = {
  verdict: "CAUTION",
  reason: "UNSUPPORTED",
  headline: "No doc was found that answers this.",
};

const ONLY_CLOSE = "No rule was found that plainly answers this. Here are the closest passages.";

/** Answers a question from the docs, by the rules that check a reply. */
export async function askDocs(
  { question, facts = {}, ...now }: DocsQuestion,
  deps: CheckDeps,
): Promise<DocsAnswer> {
  refuseIfLong("The question", question);
  const { secrets, ...masked } = prepare({ draft: "", customer: question, facts }, deps, now.audience);
  if (!masked.customer.trim())
    throw new InputError("EMPTY_QUESTION", "The question is empty. Say what you want to know.");
  if (deps.library.count(now.audience) === 0) return { ...NO_DOCS, findings: [], closest: [], notices: [] };

  const about: CheckContext = { ...deps, ...now, customer: masked.customer, facts: masked.facts };
  const examined = await examine("", about);
  const { saved, found } = examined;
  const circumstances = circumstancesOf(saved, found, about);
  const findings = saved.reading.unanswered.map((one) => settle(one, circumstances));
  const { verdict, reason, headline } = mostSevere(findings) ?? NO_ANSWER;
  const unanswered =
    findings.length === 0 || findings.some(({ governing, others }) => !governing && !others.length);
  const closest = unanswered ? closestTo([masked.customer], found.passages) : [];
  const isClose = reason === "UNSUPPORTED" && closest.length > 0;
  const answer: DocsAnswer = {
    ...capped(
      { verdict, reason, headline: isClose ? ONLY_CLOSE : headline },
      cautionsOf(saved.reading, [], circumstances),
    ),
    reader: saved.reader,
    findings,
    closest,
    notices: noticesOf(examined, findings),
  };
  return unmaskAll(answer, secrets);
}
