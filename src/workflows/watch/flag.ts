import { type CheckKey, findCheck, setFeedback } from "../../../db/checks.js";
import { dismissFollowUps, findWatchedReply, type WatchedReply } from "../../../db/watched-replies.js";
import type { Result } from "../../engine/result.js";
import { reveal } from "../check/check.js";
import type { Person } from "../ports.js";
import { findOwn } from "../replies/current-check.js";
import { followUpOf } from "../replies/slack/current-screen.js";
import { privateOf, recordOf } from "../replies/stored-check.js";
import { followUpIdOf } from "./check.js";
import type { WatchDeps } from "./dependencies.js";
import { redraw } from "./take-in.js";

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
  followUp: { id: string; result: Result };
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
  if (checkId !== flaggedCheckId) return { kind: "edited" };

  const check = await findCheck(deps.db, { workspace, id: flaggedCheckId });
  if (check?.feedback === "falseAlarm") return { kind: "wasRight" };
  const followUp = await findCheck(deps.db, { workspace, id: followUpIdOf(flaggedCheckId) });
  const [result, offered] = [check && recordOf(check)?.result, followUp && recordOf(followUp)?.result];
  if (!check || !result || !followUp || !offered) return undefined;
  return {
    kind: "flag",
    recipient: check.asker,
    check: check.id,
    result,
    canFix: followUpOf(check).canFix,
    authorName: check.asker === reply.author ? undefined : reply.authorName,
    followUp: { id: followUp.id, result: reveal(offered, privateOf(followUp, deps)?.secrets ?? {}) },
  };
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
