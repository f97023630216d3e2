import { type CheckKey, findCheck, moveCheck } from "../../../db/checks.js";
import type { UncheckedCause } from "../../../db/schema/watch.js";
import { decodeStored } from "../../../db/stored-json.js";
import { findWatchSettings } from "../../../db/watch.js";
import {
  dismissFollowUps,
  findWatchedReply,
  moveWatchedReply,
  type WatchedReply,
} from "../../../db/watched-replies.js";
import type { Result } from "../../engine/result.js";
import { checkReply, MAX_DRAFT } from "../check/check.js";
import type { Asker, Person } from "../ports.js";
import { checkFollowUp } from "../replies/follow-up.js";
import { checkDepsFor, momentOf } from "../replies/run-check.js";
import { type NewCheck, recordOf, saveCheck } from "../replies/stored-check.js";
import type { ReplyInput } from "../replies/types.js";
import { unseal } from "../replies/wrong-key.js";
import { type CheckJob, WATCH_JOBS, type WatchDeps } from "./dependencies.js";
import { idFrom, redraw, waitingReplySchema } from "./take-in.js";

/** How long a reply waits for a model that has failed, each time. */
const WAITS_SECONDS = [30, 120, 600];

/** Where a reply was sent, and what it answered. */
interface Conversation extends Pick<NewCheck, "place" | "ticket"> {
  url?: string;
  about: Omit<ReplyInput, "draft">;
}

/** Only these are worth a message about a reply that has gone out. Each is a reason, with the words at fault. */
function faultsIn({ verdict, reason, reply, claims, cautions }: Result): string[] {
  const held = claims.filter((claim) => claim.verdict === "HOLD");
  const dead = claims.filter((claim) => claim.reason === "DEAD_LINK");
  return [
    ...(verdict === "HOLD" && held.length === 0 ? [`${reason} ${reply}`] : []),
    ...[...held, ...dead].map(
      (claim) => `${claim.reason} ${reply.slice(claim.sentence.start, claim.sentence.end)}`,
    ),
    ...cautions
      .filter((caution) => caution.reason === "DEAD_LINK" || caution.reason === "OMITTED_WARNING")
      .map((caution) => `${caution.reason} ${caution.quote?.quote ?? caution.words}`),
  ];
}

/** The faults of its last flag, if that was answered with "This was right". */
async function markedRight(
  { workspace, flaggedCheckId: id }: WatchedReply,
  { db }: WatchDeps,
): Promise<string[]> {
  const check = id ? await findCheck(db, { workspace, id }) : undefined;
  const record = check?.feedback === "falseAlarm" ? recordOf(check) : undefined;
  return record ? faultsIn(record.result) : [];
}

export function followUpIdOf(check: string): string {
  return idFrom(check, "follow-up");
}

/** Checks a waiting reply. Of two runs at once, only one stores its result. */
export async function checkWatched({ waits = 0, ...key }: CheckJob, deps: WatchDeps): Promise<void> {
  const row = await findWatchedReply(deps.db, key);
  if (row?.state !== "waiting") return;
  const opened = row.sealed && unseal(row.sealed, deps);
  if (!opened) return leaveUnchecked(row, "failed", deps);
  const reply = decodeStored("sent reply", waitingReplySchema, opened);
  if (reply.text.length > MAX_DRAFT) return leaveUnchecked(row, "tooLong", deps);
  const conversation = await conversationOf(row, reply, deps);
  if (!conversation) return leaveUnchecked(row, "failed", deps);
  const { url, about, ...where } = conversation;

  const recipient = await recipientOf(row, deps);
  const nobody: Asker = { workspace: row.workspace, id: "watch", via: "watch", groups: [] };
  const own: Asker = recipient ? { ...(await deps.docStore.askerOf(recipient)), via: "watch" } : nobody;
  // Whoever hears of it, a reply is checked against what its author could see.
  const asker = own.id === row.author ? own : nobody;
  const checkDeps = await checkDepsFor(asker, deps);
  const input = { ...about, draft: reply.text, verbatim: true, ...momentOf(asker, deps) };
  const { result, record } = await checkReply(input, checkDeps);
  const excused = await markedRight(row, deps);
  const flagged = faultsIn(record.result).some((fault) => !excused.includes(fault));
  if (result.verdict === "UNAVAILABLE") return leaveUnchecked(row, "noDocs", deps);
  if (result.reader.limited && !flagged) return waitForModel(row, waits, deps);

  const id = row.revision === 0 ? row.id : idFrom(row.id, String(row.revision));
  const isLive = row.mode === "live" && (await findWatchSettings(deps.db, row.workspace)).mode === "live";
  const hasOpenCard = row.card !== null && row.flaggedCheckId === row.checkId && excused.length === 0;
  const followUp =
    flagged && (isLive || hasOpenCard) && recipient && (await checkFollowUp(own, result, about, deps));
  const outcome: Partial<WatchedReply> = {
    state: "checked",
    sealed: null,
    url,
    checkId: id,
    ...(flagged && { flaggedCheckId: id }),
    // A flag that follows an open one takes over its card. Any other is news.
    ...(followUp && !hasOpenCard && { card: null }),
  };
  await deps.db.transaction(async (tx) => {
    if (!(await moveWatchedReply(tx, row, outcome))) return;
    if (row.checkId) {
      await moveCheck(tx, { ...key, id: row.checkId }, ["open"], "replaced");
      await dismissFollowUps(tx, row);
    }
    const found = { kept: record, library: checkDeps.library };
    const common = { ...where, firstId: row.id };
    // Its card's buttons work only for the check's own asker.
    const owner = followUp ? { ...asker, id: own.id } : asker;
    await saveCheck({ ...common, id, asker: owner, text: record.result.reply, found }, deps, tx);
    if (followUp) await saveCheck({ ...common, ...followUp, id: followUpIdOf(id) }, deps, tx);
    if (followUp || row.flaggedCheckId) await redraw(row, deps, tx);
  });
}

/** For a check that has run out of retries. */
export async function giveUpOn(key: CheckKey, deps: WatchDeps): Promise<void> {
  const row = await findWatchedReply(deps.db, key);
  if (row?.state === "waiting") await leaveUnchecked(row, "failed", deps);
}

async function waitForModel(row: WatchedReply, waits: number, deps: WatchDeps): Promise<void> {
  const { workspace, id, mode } = row;
  const usage = await deps.usageToday(workspace);
  const delaySeconds = WAITS_SECONDS[waits];
  if (!delaySeconds || (usage && usage.tokens >= usage.budget)) return leaveUnchecked(row, "model", deps);
  const job = mode === "lookBack" ? WATCH_JOBS.checkEarlier : WATCH_JOBS.check;
  await deps.jobs.add<CheckJob>(job, { workspace, id, waits: waits + 1 }, { delaySeconds });
}

async function leaveUnchecked(row: WatchedReply, cause: UncheckedCause, deps: WatchDeps): Promise<void> {
  await deps.db.transaction(async (tx) => {
    if (!(await moveWatchedReply(tx, row, { state: "unchecked", cause, sealed: null }))) return;
    if (!row.flaggedCheckId) return;
    // The card and its follow-up were about an earlier text.
    await dismissFollowUps(tx, row);
    await redraw(row, deps, tx);
  });
}

/** Its author, or the person whom the admin named for authors that cannot be messaged. */
async function recipientOf(
  { workspace, author }: WatchedReply,
  deps: WatchDeps,
): Promise<Person | undefined> {
  for (const id of [author, (await findWatchSettings(deps.db, workspace)).aiReviewer]) {
    const person = id ? await deps.directory.person(workspace, id) : undefined;
    if (person?.active && !person.isOutsider) return person;
  }
  return undefined;
}

/** As it stood when the reply was sent. Undefined when its ticket is gone. */
async function conversationOf(
  { workspace, source, ticket: id, sentAt }: WatchedReply,
  reply: { id: string; thread?: string },
  deps: WatchDeps,
): Promise<Conversation | undefined> {
  if (!id) {
    const place = { channel: source, thread: reply.thread };
    const { url, customer } = await deps.channels.around(workspace, place, reply.id);
    return { place, url, about: { customer } };
  }
  const helpdesk = deps.helpdesksOf(workspace).find(({ name }) => name === source);
  const found = await helpdesk?.ticket(id, undefined, sentAt);
  if (!helpdesk || !found) return undefined;
  const { url, lastCustomerMessage: last, mayMissChat, facts } = found;
  return {
    ticket: { helpdesk: source, label: helpdesk.label, id, url, lastMessage: last?.id, mayMissChat },
    url,
    about: { customer: last?.text, facts, ticket: url },
  };
}
