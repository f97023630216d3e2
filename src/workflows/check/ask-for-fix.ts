import type { CheckRecord } from "../../engine/check-record.js";
import type { Result } from "../../engine/result.js";
import { type Examined, examine } from "./examine.js";
import type { CheckContext } from "./input.js";
import { fixOf, proposeChange } from "./propose-fix/propose.js";
import type { CheckDeps, Checked, CheckInput } from "./types.js";

type Moment = Pick<CheckInput, "at" | "audience">;

/** A check's result with the fix that was asked for. Unlike the check's own, a model may have worded it. */
export async function askForFix(
  { result, record }: Pick<Checked, "result" | "record">,
  now: Moment,
  deps: CheckDeps,
): Promise<Result> {
  if (!result.fixable) return result;
  return { ...result, fix: fixOf(await proposeChange(...(await examineAgain(record, now, deps)))) };
}

/** A checked reply against the docs as they are now. It is read again only if its passages have changed. */
export async function examineAgain(
  { customer, facts, result, readings }: CheckRecord,
  now: Moment,
  deps: CheckDeps,
): Promise<[Examined, CheckContext]> {
  const about = { ...deps, ...now, customer, facts };
  return [await examine(result.reply, about, readings[0]), about];
}
