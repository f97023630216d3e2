import type { CheckRow } from "../../../db/checks.js";
import { listOwnerAnswers } from "../../../db/owner-questions.js";
import type { Facts } from "../../engine/reading.js";
import type { DocsAnswer } from "../../engine/result.js";
import { countAgainstLimit } from "../allowance.js";
import { askDocs } from "../check/ask.js";
import { checkReply } from "../check/check.js";
import { prepare, refuseIfLong, unmaskAll } from "../check/input.js";
import type { CheckDeps, Checked } from "../check/types.js";
import type { Asker } from "../ports.js";
import { CHECK_LIFE, type NewCheck, saveCheck } from "./stored-check.js";
import { lookUpTicket } from "./ticket.js";
import type { QuestionInput, ReplyDeps, ReplyInput } from "./types.js";

export type CheckIdentity = Pick<NewCheck, "id" | "place" | "replaces">;

export interface CheckOptions extends CheckIdentity {
  /** Seals the unmasked text for a day. Without it, the reply cannot be approved or sent. */
  keepPrivate?: boolean;
}

/** The docs as they are now and a reader, on the asker's allowance. `earlier` is a check of the same reply. */
export async function checkDepsFor(asker: Asker, deps: ReplyDeps, earlier?: CheckRow): Promise<CheckDeps> {
  const since = new Date(deps.now().getTime() - CHECK_LIFE);
  const [library, ownerAnswers] = await Promise.all([
    deps.docStore.open(asker.workspace),
    listOwnerAnswers(deps.db, asker, { since, reply: earlier?.firstId }),
  ]);
  return { library, reader: deps.allowance.readerFor(asker), ownerAnswers };
}

export function momentOf(asker: Asker, { now }: ReplyDeps) {
  return { at: now(), audience: asker.groups, audienceUnknown: asker.groupsUnknown };
}

/** Counts, checks and stores one reply. */
export async function runCheck(
  asker: Asker,
  input: ReplyInput,
  { keepPrivate, ...identity }: CheckOptions,
  deps: ReplyDeps,
): Promise<Checked & { row: CheckRow }> {
  const [checkDeps] = await Promise.all([
    checkDepsFor(asker, deps, identity.replaces),
    countAgainstLimit(asker, deps.allowance),
  ]);
  const opened = input.ticket ? await lookUpTicket(asker, input.ticket, deps) : undefined;
  const checked = await checkReply(
    {
      draft: input.draft,
      verbatim: keepPrivate,
      customer: input.customer || opened?.ticket.lastCustomerMessage?.text,
      facts: mergeFacts(opened?.ticket.facts, input.facts),
      ...momentOf(asker, deps),
    },
    checkDeps,
  );
  const { record, result, secrets } = checked;
  const row = await saveCheck(
    {
      ...identity,
      asker,
      text: record.result.reply,
      found: { kept: record, library: checkDeps.library },
      ticket: opened?.ref,
      private: keepPrivate ? { typed: { ...input, draft: result.reply }, secrets } : undefined,
    },
    deps,
  );
  return { ...checked, row };
}

/** Counts, answers and stores one question. */
export async function runQuestion(
  asker: Asker,
  { question, ...input }: QuestionInput,
  id: string,
  deps: ReplyDeps,
): Promise<DocsAnswer> {
  const [checkDeps] = await Promise.all([
    checkDepsFor(asker, deps),
    countAgainstLimit(asker, deps.allowance),
  ]);
  const { library } = checkDeps;
  const opened = input.ticket ? await lookUpTicket(asker, input.ticket, deps) : undefined;
  // Masked here, since an answer would otherwise come back with the private details in it.
  const texts = { draft: "", customer: question, facts: mergeFacts(opened?.ticket.facts, input.facts) };
  refuseIfLong("The question", question);
  const { customer: text, facts, secrets } = prepare(texts, checkDeps, asker.groups);
  const answer = await askDocs({ question: text, facts, ...momentOf(asker, deps) }, checkDeps);
  await saveCheck({ id, asker, text, found: { kept: answer, library } }, deps);
  return unmaskAll(answer, secrets);
}

/** A later fact replaces an earlier one of the same name, however each is capitalised. */
export function mergeFacts(earlier: Facts = {}, later: Facts = {}): Facts {
  const names = new Set(Object.keys(later).map((name) => name.toLowerCase()));
  const kept = Object.entries(earlier).filter(([name]) => !names.has(name.toLowerCase()));
  return { ...Object.fromEntries(kept), ...later };
}
