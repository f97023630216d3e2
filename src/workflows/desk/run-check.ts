import type { CheckRow } from "../../../db/checks.js";
import type { Facts } from "../../engine/reading.js";
import type { DocsAnswer } from "../../engine/result.js";
import { askDocs } from "../ask.js";
import { checkReply } from "../check.js";
import { prepare, refuseIfLong } from "../check-case.js";
import { unmaskAll } from "../check-reveal.js";
import type { Checked, CheckParts } from "../check-types.js";
import type { DeskInput, DeskParts, Question } from "../desk-types.js";
import type { Asker } from "../ports.js";
import { countAgainstLimit } from "../within-limit.js";
import { keepCheck, type NewCheck } from "./keep.js";
import { lookUpTicket } from "./ticket.js";

export type Filing = Pick<NewCheck, "id" | "place" | "replaces">;

/** The docs as they are now and a reader, on the asker's allowance. */
export async function partsFor(asker: Asker, parts: DeskParts): Promise<CheckParts> {
  return { library: await parts.shelf.open(asker.workspace), reader: parts.allowance.readerFor(asker) };
}

export function momentOf(asker: Asker, { now }: DeskParts) {
  return { at: now(), audience: asker.groups, audienceUnknown: asker.groupsUnknown };
}

/** Counts, checks and stores one reply. */
export async function runCheck(
  asker: Asker,
  input: DeskInput,
  filing: Filing,
  parts: DeskParts,
): Promise<Checked & { row: CheckRow }> {
  const [checkParts] = await Promise.all([partsFor(asker, parts), countAgainstLimit(asker, parts.allowance)]);
  const opened = input.ticket ? await lookUpTicket(asker, input.ticket, parts) : undefined;
  const checked = await checkReply(
    {
      draft: input.draft,
      customer: input.customer || opened?.ticket.lastCustomerMessage?.text,
      facts: mergeFacts(opened?.ticket.facts, input.facts),
      ...momentOf(asker, parts),
    },
    checkParts,
  );
  const { record, result, secrets } = checked;
  const row = await keepCheck(
    {
      ...filing,
      asker,
      text: record.result.reply,
      found: { kept: record, library: checkParts.library },
      ticket: opened?.ref,
      // Only a card can send a reply, so nothing private is kept for the other ways in.
      private: asker.via === "slack" ? { typed: { ...input, draft: result.reply }, secrets } : undefined,
    },
    parts,
  );
  return { ...checked, row };
}

/** Counts, answers and stores one question. */
export async function runQuestion(
  asker: Asker,
  { question, ...input }: Question,
  id: string,
  parts: DeskParts,
): Promise<DocsAnswer> {
  const [checkParts] = await Promise.all([partsFor(asker, parts), countAgainstLimit(asker, parts.allowance)]);
  const { library } = checkParts;
  const opened = input.ticket ? await lookUpTicket(asker, input.ticket, parts) : undefined;
  // Masked here, since an answer would otherwise come back with the private details in it.
  const texts = { draft: "", customer: question, facts: mergeFacts(opened?.ticket.facts, input.facts) };
  refuseIfLong("The question", question);
  const { customer: text, facts, secrets } = prepare(texts, checkParts, asker.groups);
  const answer = await askDocs({ question: text, facts, ...momentOf(asker, parts) }, checkParts);
  await keepCheck({ id, asker, text, found: { kept: answer, library } }, parts);
  return unmaskAll(answer, secrets);
}

/** A later fact replaces an earlier one of the same name, however each is capitalised. */
export function mergeFacts(earlier: Facts = {}, later: Facts = {}): Facts {
  const names = new Set(Object.keys(later).map((name) => name.toLowerCase()));
  const kept = Object.entries(earlier).filter(([name]) => !names.has(name.toLowerCase()));
  return { ...Object.fromEntries(kept), ...later };
}
