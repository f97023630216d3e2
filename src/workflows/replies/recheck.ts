import { citationsOf, moveCheck } from "../../../db/checks.js";
import type { Library } from "../../docs/library.js";
import type { CheckRecord } from "../../engine/check-record.js";
import type { Verdict } from "../../engine/result.js";
import { isWorse } from "../../engine/verdicts.js";
import { recheck } from "../check/check.js";
import type { Checked } from "../check/types.js";
import { type CheckAction, isStop, type LiveCheck, textOf } from "./current-check.js";
import { checkDepsFor, momentOf } from "./run-check.js";
import { saveCheck } from "./stored-check.js";
import type { ReplyDeps, Which } from "./types.js";

export interface Rechecked extends Checked {
  library: Library;
  was: Verdict;
  isWorse: boolean;
}

/** Why a text that came out worse was not approved or sent. */
export type Stopped =
  /** `check` holds the worse result, and has taken the old check's place. */
  | {
      kind: "worsened";
      check: Omit<LiveCheck, "typed">;
      was: Verdict;
      step: "approve" | "send";
      changedDocs: string[];
    }
  /** Another action moved the check on while this one was rechecking it. */
  | { kind: "overtaken" };

/** Rechecks a text against the docs as they are now. It takes no turn from the rate limit. */
export async function recheckNow(
  { asker, live }: CheckAction,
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

/** Puts the worse result in the check's place. */
export async function stopAsWorse(
  { id, asker, live }: CheckAction,
  { record, secrets, library, was }: Rechecked,
  { step, which }: { step: "approve" | "send"; which: Which },
  deps: ReplyDeps,
): Promise<Stopped> {
  const { row: old, typed } = live;
  const row = await deps.db.transaction(async (tx) => {
    if (!(await moveCheck(tx, old, [step === "send" ? "approved" : "open"], "replaced"))) return undefined;
    const check = {
      id,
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
  if (!row) return { kind: "overtaken" };
  const before = await citationsOf(deps.db, old);
  const changedDocs = before
    .filter(({ path, hash }) => hash !== (library.get(path, "all")?.hash ?? ""))
    .map(({ title }) => title);
  return {
    kind: "worsened",
    check: { row, record, secrets },
    was,
    step,
    changedDocs: [...new Set(changedDocs)],
  };
}
