import { type CheckKey, findCheck, setFeedback } from "../../../db/checks.js";
import type { Db } from "../../../db/database.js";
import {
  dismissFollowUps,
  findWatchedReply,
  hasFollowedUp,
  listUntold,
  type WatchedReply,
} from "../../../db/watched-replies.js";
import type { Result } from "../../engine/result.js";
import { DAY_MS } from "../../engine/units.js";
import { reveal } from "../check/check.js";
import type { Person } from "../ports.js";
import { findOwn } from "../replies/current-check.js";
import { openCheck } from "../replies/history.js";
import { followUpOf } from "../replies/slack/current-screen.js";
import { privateOf, recordOf } from "../replies/stored-check.js";
import { followUpIdOf } from "./check.js";
import type { WatchDeps } from "./dependencies.js";
import { redraw } from "./take-in.js";

/** Long enough for an outage over a weekend. */
const TELLING_DAYS = 3;

/** A sent reply's fault, for the person who can correct it. */
export interface Flag {
  kind: "flag";
  recipient: string;
  check: string;
  /** Masked, since the message stays in Slack. */
  result: Result;
  canFix: boolean;
  /** Set when the reply is not the recipient's own. */
  authorName?: string;
  /** Missing once it has been sent or copied. */
  followUp?: { id: string; result: Result };
}

/** Why a flag no longer stands. */
export interface ClosedFlag {
  kind: "deleted" | "edited" | "editUnchecked" | "wasRight";
}

/** What a reply's card should say now. Undefined when it needs none, or an edit has yet to be checked. */
export async function flagOf(reply: WatchedReply, deps: WatchDeps): Promise<Flag | ClosedFlag | undefined> {
  const { workspace, state, checkId, flaggedCheckId } = reply;
  if (!flaggedCheckId || state === "waiting") return undefined;
  if (state === "deleted") return { kind: "deleted" };
  if (state === "unchecked") return { kind: "editUnchecked" };

  const check = await findCheck(deps.db, { workspace, id: flaggedCheckId });
  if (check?.feedback === "falseAlarm") return { kind: "wasRight" };
  if (checkId !== flaggedCheckId) return { kind: "edited" };
  const followUp = await findCheck(deps.db, { workspace, id: followUpIdOf(flaggedCheckId) });
  const [result, offered] = [check && recordOf(check)?.result, followUp && recordOf(followUp)?.result];
  if (!check || !result || !followUp || !offered) return undefined;
  const isCorrected = await hasFollowedUp(deps.db, reply, check.createdAt);
  return {
    kind: "flag",
    recipient: check.asker,
    check: check.id,
    result,
    canFix: followUpOf(check).canFix,
    authorName: check.asker === reply.author ? undefined : reply.authorName,
    followUp: isCorrected
      ? undefined
      : { id: followUp.id, result: reveal(offered, privateOf(followUp, deps)?.secrets ?? {}) },
  };
}

/** Tries again the messages that Slack has refused for longer than a job retries. */
export async function queueUntold(deps: WatchDeps): Promise<void> {
  const since = new Date(deps.now().getTime() - TELLING_DAYS * DAY_MS);
  for (const key of await listUntold(deps.db, since)) await redraw(key, deps);
}

/** Whether the recipient may still see the docs that it quotes, which matters when a message is late. */
export async function mayBeTold(
  workspace: string,
  { recipient, check }: Flag,
  deps: WatchDeps,
): Promise<boolean> {
  const person = await deps.directory.person(workspace, recipient);
  if (person.isOutsider || !person.active) return false;
  return !!(await openCheck(await deps.docStore.askerOf(person), check, deps))?.result;
}

/** A follow-up that has gone out changes its reply's card. */
export async function redrawAfterFollowUp(key: CheckKey, tx: Db, deps: WatchDeps): Promise<void> {
  const check = await findCheck(tx, key);
  const reply = check && (await findWatchedReply(tx, { ...key, id: check.firstId }));
  if (reply) await redraw(reply, deps, tx);
}

/** "This was right": the flag counts as a false alarm, and its follow-up is dropped. */
export async function markAsRight(person: Person, checkId: string, deps: WatchDeps): Promise<void> {
  const check = await findOwn(person, checkId, deps);
  if (check?.via !== "watch") return;
  const key: CheckKey = { workspace: check.workspace, id: check.firstId };
  const isLatest = (await findWatchedReply(deps.db, key))?.checkId === check.id;
  await deps.db.transaction(async (tx) => {
    await setFeedback(tx, check, "falseAlarm");
    if (isLatest) await dismissFollowUps(tx, key);
    await redraw(key, deps, tx);
  });
}
