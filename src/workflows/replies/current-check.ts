import { type ApprovalRow, findApproval, lastSend } from "../../../db/approvals.js";
import { type CheckRow, findCheck } from "../../../db/checks.js";
import { findOwnerQuestion } from "../../../db/owner-questions.js";
import type { Result } from "../../engine/result.js";
import { unmask } from "../../language/masking.js";
import { reveal } from "../check/check.js";
import type { CheckRecord } from "../check/types.js";
import type { Asker, Person } from "../ports.js";
import { maySeeEvidence } from "./history.js";
import { type CheckedScreen, type FollowUp, refuse, type Screen, type Which } from "./screen.js";
import { type Private, privateOf, recordOf, storable } from "./stored-check.js";
import type { ReplyDeps, ReplyInput } from "./types.js";

/** A check that its agent can still act on. */
export interface LiveCheck extends Private {
  row: CheckRow;
  record: CheckRecord;
}

/** Another person's check looks like one that does not exist. */
export async function findOwn(
  asker: Pick<Asker, "workspace" | "id">,
  id: string,
  { db }: ReplyDeps,
): Promise<CheckRow | undefined> {
  const row = await findCheck(db, { workspace: asker.workspace, id: storable(id) });
  return row?.asker === asker.id && row.kind === "reply" ? row : undefined;
}

export async function asLive(asker: Asker, row: CheckRow, deps: ReplyDeps): Promise<LiveCheck | undefined> {
  const record = recordOf(row);
  const whole = privateOf(row, deps);
  if (!record || !whole) return undefined;
  const library = await deps.docStore.open(asker.workspace);
  return (await maySeeEvidence(asker, row, library, deps)) ? { ...whole, row, record } : undefined;
}

/** Exactly what the card showed. */
export function textOf(
  { record: { result }, secrets }: Omit<LiveCheck, "row" | "typed">,
  which: Which,
): string {
  return unmask(which === "suggestion" ? (result.suggestion?.text ?? "") : result.reply, secrets);
}

/** What to check next: the approved text if there is one. It is masked once the private details are erased. */
export async function inputOf(row: CheckRow, deps: ReplyDeps): Promise<ReplyInput> {
  const record = recordOf(row);
  const whole = privateOf(row, deps);
  const input = whole?.typed ?? {
    draft: row.text,
    ...(row.ticket ? { ticket: row.ticket.url } : { customer: record?.customer, facts: record?.facts }),
  };
  const approval = await findApproval(deps.db, row);
  if (!approval || !record) return input;
  return { ...input, draft: textOf({ record, secrets: whole?.secrets ?? {} }, approval.which) };
}

export async function draftToEdit(
  person: Person,
  id: string,
  deps: ReplyDeps,
): Promise<(ReplyInput & { isMasked: boolean }) | undefined> {
  const row = await findOwn(person, id, deps);
  return row && { ...(await inputOf(row, deps)), isMasked: !privateOf(row, deps) };
}

export function isStop({ verdict }: Pick<Result, "verdict">): boolean {
  return verdict === "HOLD" || verdict === "ESCALATE";
}

export function followUpOf(row: CheckRow): FollowUp {
  const result = recordOf(row)?.result;
  return {
    id: row.id,
    flagged: row.verdict === "CAUTION" || isStop(row),
    feedback: row.feedback,
    canAsk: row.verdict === "ESCALATE",
    canFix: Boolean(result?.fix) || result?.reason === "CONFLICT_UNRESOLVED",
  };
}

export function checkedScreen(
  { row, record, secrets }: Omit<LiveCheck, "typed">,
  deps: ReplyDeps,
): CheckedScreen {
  const facts = Object.entries(record.facts).map(([name, value]) => [name, unmask(value, secrets)]);
  return {
    kind: "checked",
    ...followUpOf(row),
    result: reveal(record.result, secrets),
    customer: unmask(record.customer, secrets),
    facts: Object.fromEntries(facts),
    ticket: row.ticket,
    canOverride: deps.overrides && isStop(row),
  };
}

/** The card for a check as it stands. Nothing while it is being sent: that send will report. */
export async function currentScreen(asker: Asker, id: string, deps: ReplyDeps): Promise<Screen | undefined> {
  const row = await findOwn(asker, id, deps);
  if (!row) return refuse("missing");
  if (row.state === "dismissed") return { kind: "dismissed" };
  if (row.state === "replaced") return refuse("replaced");

  const send = await lastSend(deps.db, row);
  if (send?.state === "sending") return undefined;
  const common = { ...followUpOf(row), askedOwner: await askedOwner(row, deps), ticket: row.ticket };
  if (send?.state === "sent") {
    return { kind: "sent", ...common, destination: send.destination, channel: await channelOf(row, deps) };
  }

  if (row.state === "finished") return { kind: "dismissed" };

  const live = await asLive(asker, row, deps);
  if (!live) {
    if (!privateOf(row, deps)) return refuse("expired");
    const { draft } = await inputOf(row, deps);
    return { kind: "unchecked", id, text: draft, problem: "This reply needs a fresh check. Try it again." };
  }

  const approval = await findApproval(deps.db, row);
  if (!approval) return { ...checkedScreen(live, deps), ...common };
  const channel = await channelOf(row, deps);
  return {
    kind: "approved",
    ...common,
    ...approvedPart(live, approval),
    channel: channel?.botCanPost ? channel : undefined,
    attempt: send ? send.attempt + 1 : 0,
    trouble: send && { state: send.state, cause: send.cause ?? "" },
  };
}

function approvedPart(live: LiveCheck, { which, record, overrideReason }: ApprovalRow) {
  const { verdict, headline } = reveal((record as CheckRecord).result, live.secrets);
  return { text: textOf(live, which), verdict, headline, overridden: overrideReason !== null };
}

/** A reply to a ticket goes to that ticket, wherever in Slack it was checked. */
async function channelOf({ workspace, place, ticket }: CheckRow, { directory }: ReplyDeps) {
  if (!place || ticket) return undefined;
  return { ...(await directory.channel(workspace, place.channel)), inThread: place.thread !== undefined };
}

async function askedOwner(row: CheckRow, { db, directory }: ReplyDeps): Promise<string | undefined> {
  const asked = row.verdict === "ESCALATE" ? await findOwnerQuestion(db, row) : undefined;
  return asked && (await directory.person(row.workspace, asked.owner)).name;
}
