import type { CheckRow } from "../../../db/checks.js";
import { ConnectorError } from "../../connectors/connector.js";
import { InputError } from "../../engine/input-error.js";
import { mostSevere } from "../../engine/verdicts.js";
import { Masker } from "../../language/masking.js";
import { plainDraft } from "../../language/plain-draft.js";
import { type DeskInput, type DeskParts, type Question, RateLimited } from "../desk-types.js";
import type { Asker } from "../ports.js";
import { keepCheck } from "./keep.js";
import { checkedScreen, currentScreen, inputOf } from "./own-check.js";
import { type Filing, mergeFacts, runCheck, runQuestion } from "./run-check.js";
import type { Screen, UncheckedScreen } from "./screen.js";
import { privateOf, recordOf } from "./stored.js";

/** Slack's forms hold no more, so a longer draft could not be edited. */
export const MAX_SLACK_DRAFT = 3000;

/** Checks a draft from Slack. Whatever goes wrong, the draft comes back. */
export async function checkDraft(
  asker: Asker,
  input: DeskInput,
  filing: Filing,
  parts: DeskParts,
): Promise<Screen> {
  const draft = plainDraft(input.draft);
  if (draft.length > MAX_SLACK_DRAFT) {
    const problem =
      `This draft has ${draft.length.toLocaleString("en")} characters, and SureSend takes 3,000 in Slack. ` +
      "Shorten it, or check it in parts.";
    return { kind: "unchecked", text: draft, problem };
  }
  try {
    return checkedScreen(await runCheck(asker, input, filing, parts), parts);
  } catch (error) {
    const trouble = troubleOf(error, parts);
    const masked = new Masker(() => false).maskAll({
      customer: input.customer ?? "",
      facts: input.facts ?? {},
      draft,
    });
    const whole = { typed: { ...input, draft }, secrets: {} };
    await keepCheck({ ...filing, asker, text: masked.draft, private: whole }, parts);
    return { kind: "unchecked", id: filing.id, text: draft, ...trouble };
  }
}

/** Checks the same reply again, with the fact that it hung on if `option` picks one. */
export async function rerun(
  asker: Asker,
  row: CheckRow,
  { id, option }: { id: string; option?: number },
  parts: DeskParts,
): Promise<Screen | undefined> {
  if (!privateOf(row, parts)) return currentScreen(asker, row.id, parts);
  const input = await inputOf(row, parts);
  const missing = mostSevere(recordOf(row)?.result.claims ?? [])?.missingFact;
  const value = option === undefined ? undefined : missing?.options[option];
  if (missing && value !== undefined) input.facts = mergeFacts(input.facts, { [missing.name]: value });
  // After approval, a ticket is rechecked because its customer has written again.
  if (row.state === "approved" && input.ticket) input.customer = undefined;
  return checkDraft(asker, input, { id, place: row.place, replaces: row }, parts);
}

export async function answerQuestion(
  asker: Asker,
  asked: Question,
  id: string,
  parts: DeskParts,
): Promise<Screen> {
  const question = plainDraft(asked.question);
  try {
    return { kind: "answer", question, answer: await runQuestion(asker, asked, id, parts) };
  } catch (error) {
    return { kind: "unchecked", text: question, isQuestion: true, ...troubleOf(error, parts) };
  }
}

function troubleOf(
  error: unknown,
  { log }: DeskParts,
): Pick<UncheckedScreen, "problem" | "needsEdit" | "retryAt"> {
  if (error instanceof RateLimited) {
    return { problem: "You have reached your limit of checks for now.", retryAt: error.retryAt };
  }
  if (error instanceof InputError) return { problem: error.message, needsEdit: true };
  if (error instanceof ConnectorError) return { problem: error.message };
  log.error({ error }, "check failed");
  return {
    problem: "Something went wrong inside SureSend. Try again, and tell an admin if it keeps happening.",
  };
}
