import { insertApproval } from "../../../db/approvals.js";
import { citationsOf, insertCitations, moveCheck } from "../../../db/checks.js";
import type { Library } from "../../docs/library.js";
import type { Verdict } from "../../engine/result.js";
import { isWorse } from "../../engine/verdicts.js";
import { recheck } from "../check/check.js";
import type { Checked, CheckRecord } from "../check/types.js";
import type { Asker } from "../ports.js";
import { citationsIn } from "./citations.js";
import { checkedScreen, currentScreen, isStop, type LiveCheck, textOf } from "./current-check.js";
import { checkDepsFor, momentOf } from "./run-check.js";
import { refuse, type Screen, type Which } from "./screen.js";
import { maskForHistory, saveCheck } from "./stored-check.js";
import type { ReplyDeps } from "./types.js";

/** One click on a live check. */
export interface Click {
  request: string;
  at: Date;
  asker: Asker;
  live: LiveCheck;
}

export interface Rechecked extends Checked {
  library: Library;
  was: Verdict;
  isWorse: boolean;
}

/** Rechecks a text against the docs as they are now. It takes no turn from the rate limit. */
export async function recheckNow(
  { asker, live }: Click,
  record: CheckRecord,
  which: Which,
  deps: ReplyDeps,
): Promise<Rechecked> {
  const checkDeps = await checkDepsFor(asker, deps);
  const checked = await recheck(record, which, momentOf(asker, deps), checkDeps, live.secrets);
  const was = ((which === "suggestion" && record.result.suggestion) || record.result).verdict;
  const { verdict } = checked.result;
  // An override of Ask first was never a decision to send what the docs contradict.
  const isNewStop = isStop(checked.result) && verdict !== was;
  return { ...checked, library: checkDeps.library, was, isWorse: isWorse(verdict, was) || isNewStop };
}

/** Puts the worse result in the check's place. Nothing to show if another click got there first. */
export async function stopAsWorse(
  { request, asker, live }: Click,
  { record, secrets, library, was }: Rechecked,
  { step, which }: { step: "approve" | "send"; which: Which },
  deps: ReplyDeps,
): Promise<Screen | undefined> {
  const { row: old, typed } = live;
  const row = await deps.db.transaction(async (tx) => {
    if (!(await moveCheck(tx, old, [step === "send" ? "approved" : "open"], "replaced"))) return undefined;
    const check = {
      id: request,
      asker,
      text: record.result.reply,
      found: { kept: record, library },
      place: old.place,
      ticket: old.ticket,
      private: { typed: { ...typed, draft: textOf(live, which) }, secrets },
      replaces: old,
    };
    return saveCheck(check, deps, tx);
  });
  if (!row) return undefined;
  const before = await citationsOf(deps.db, old);
  const changedDocs = before
    .filter(({ path, hash }) => hash !== (library.get(path, "all")?.hash ?? ""))
    .map(({ title }) => title);
  const worsened = { was, step, changedDocs: [...new Set(changedDocs)] };
  return { ...checkedScreen({ row, record, secrets }, deps), worsened };
}

/** With a `reason`, this is Send anyway. */
export async function approve(
  click: Click,
  { which, reason }: { which: Which; reason?: string },
  deps: ReplyDeps,
): Promise<Screen | undefined> {
  const { asker, live } = click;
  const { row, record } = live;
  if (row.state !== "open") return currentScreen(asker, row.id, deps);
  const shown = which === "suggestion" ? record.result.suggestion : record.result;
  const isOverride = shown !== null && isStop(shown);
  if (!shown || shown.verdict === "UNAVAILABLE" || (isOverride && !(deps.overrides && reason))) {
    return refuse("notAllowed");
  }

  const again = await recheckNow(click, record, which, deps);
  if (again.isWorse) return stopAsWorse(click, again, { step: "approve", which }, deps);

  const { library } = again;
  const isFirst = await deps.db.transaction(async (tx) => {
    if (!(await moveCheck(tx, row, ["open"], "approved"))) return false;
    await insertCitations(tx, citationsIn(row, again.record, library));
    await insertApproval(tx, {
      workspace: row.workspace,
      checkId: row.id,
      which,
      record: again.record,
      overrideReason: isOverride && reason ? maskForHistory(reason, { library, asker }, live.secrets) : null,
      createdAt: deps.now(),
    });
    return true;
  });
  if (!isFirst) return undefined;
  deps.log.info({ workspace: row.workspace, check: row.id, which, isOverride }, "approved");
  return currentScreen(asker, row.id, deps);
}
