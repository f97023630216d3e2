import type { Library } from "../../docs/library.js";
import { parseDoc } from "../../docs/parse.js";
import type { CheckRecord } from "../../engine/check-record.js";
import type { ClaimResult, Result, Verdict } from "../../engine/result.js";
import { evidenceOf } from "../../engine/result.js";
import { overlaps } from "../../engine/words.js";
import { makeReader } from "../../readers/make-reader.js";
import type { Reader } from "../../readers/reader.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { recheck } from "../check/check.js";
import { type Change, withFix } from "../check/propose-fix/statements.js";
import type { Asker } from "../ports.js";
import type { FixDeps } from "./dependencies.js";
import { recentChecks } from "./past-checks.js";

const MOST_CHECKS = 40;
/** Each costs a call, or two if its docs have changed. The built-in reader takes the others. */
const MOST_WITH_MODEL = 4;

export interface Rehearsal {
  checks: number;
  /** A verdict that it would change, and was not meant to. */
  upset?: { from: Verdict; to: Verdict };
}

/** Checks recent replies again, with and without the change. */
export async function rehearse(change: Change, asker: Asker, deps: FixDeps): Promise<Rehearsal> {
  const library = await deps.docs.open(asker.workspace);
  const doc = library.get(change.path, "all");
  if (!doc) return { checks: 0 };
  const fixed = library.withDoc({ ...parseDoc(doc.path, withFix(doc.text, change)), meta: doc.meta });
  const now = { at: deps.now(), audience: doc.meta.audience };

  async function bothWays(record: CheckRecord, reader: () => Reader): Promise<[Result, Result]> {
    const on = async (docs: Library): Promise<Result> =>
      (await recheck(record, "draft", now, { library: docs, reader: reader() }, {})).result;
    return [await on(library), await on(fixed)];
  }
  async function upsetIn(record: CheckRecord, withModel: boolean): Promise<Rehearsal["upset"]> {
    const read = withModel ? await bothWays(record, () => deps.allowance.readerFor(asker)) : undefined;
    // Two readers differ by themselves, so both sides must come from the same one.
    const isFair = read?.every(({ reader }) => reader.name !== "builtin");
    const [was, will] = read && isFair ? read : await bothWays({ ...record, readings: [] }, makeReader);
    return was.verdict === will.verdict || isMeant(change, was, will)
      ? undefined
      : { from: was.verdict, to: will.verdict };
  }

  const records = distinct((await recentChecks(asker.workspace, doc.path, deps)).map(({ record }) => record));
  const withModel = deps.hasModel ? records.slice(0, MOST_WITH_MODEL) : [];
  const upsets = await Promise.all(withModel.map((record) => upsetIn(record, true)));
  for (const record of records.slice(withModel.length)) {
    upsets.push(await upsetIn(record, false));
    await yieldToEventLoop();
  }
  return { checks: records.length, upset: upsets.find(Boolean) };
}

function distinct(records: CheckRecord[]): CheckRecord[] {
  const keyed = records.map(
    (one) => [JSON.stringify([one.result.reply, one.customer, one.facts]), one] as const,
  );
  return [...new Map(keyed).values()].slice(0, MOST_CHECKS);
}

/** A verdict may move only through claims that the fix speaks to, and never into a conflict. */
function isMeant(change: Change, was: Result, will: Result): boolean {
  const twinOf = (claim: ClaimResult): ClaimResult | undefined =>
    will.claims.find((one) => overlaps(one, claim));
  const moved = was.claims.filter((claim) => twinOf(claim)?.verdict !== claim.verdict);
  return moved.length > 0 && moved.every((claim) => speaksTo(change, claim, twinOf(claim)));
}

function speaksTo(
  { kind, wrong, right }: Change,
  claim: ClaimResult,
  twin: ClaimResult | undefined,
): boolean {
  if (!twin || twin.reason === "CONFLICT_UNRESOLVED") return false;
  const evidence = evidenceOf(claim);
  const rested = evidence.some(
    (one) => one.path === wrong.path && overlaps(one.answerSpan ?? one, wrong.answerSpan ?? wrong),
  );
  if (kind === "correction") return rested;
  // Naming an exception matters only to a check whose search had missed it.
  const heardOfIt = evidenceOf(twin).some(({ scope }) => scope.length > 0);
  return rested && heardOfIt && !evidence.some(({ path }) => path === right.path);
}
