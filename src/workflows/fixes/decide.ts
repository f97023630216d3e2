import type { Db } from "../../../db/database.js";
import { findFix } from "../../../db/fixes.js";
import { parseDoc } from "../../docs/parse.js";
import { withFix } from "../check/propose-fix/statements.js";
import { faultIn } from "../check/propose-fix/validate.js";
import type { EditOutcome } from "../doc-store/doc-store.js";
import type { Person } from "../ports.js";
import { type FixDeps, type FixKey, type FixRow, refused, WRITE_JOB } from "./dependencies.js";
import { locateFix } from "./locate.js";
import {
  type FixTransition,
  fixToDecide,
  mustStep,
  overtaken,
  type SeenFix,
  takeStep,
  WAITING,
} from "./steps.js";

/** Longer than a click takes to write, so the job finds work only after a crash or a busy folder. */
const FINISH_AFTER_SECONDS = 45;

export async function approveFix(person: Person, seen: SeenFix, deps: FixDeps): Promise<void> {
  const row = await mustLocate(await fixToDecide(person, seen, ["proposed"], deps), deps);
  const fault = await faultNow(row, deps);
  if (fault) throw refused(`This fix cannot be approved. ${fault}`);
  if ((await write(row, "writing", person, deps)).state !== "changed") return;
  if ((await findFix(deps.db, row))?.state === "stale") throw overtaken({ state: "stale" });
  throw refused(
    "The doc was being edited just then, so nothing was changed. Look at the card, and try again.",
  );
}

export async function undoFix(person: Person, seen: SeenFix, deps: FixDeps): Promise<void> {
  const row = await fixToDecide(person, seen, ["applied"], deps);
  const outcome = await write(row, "undoing", person, deps);
  if (outcome.state === "unwritable") throw refused(`The fix was not undone. ${outcome.cause}`);
  if (outcome.state === "changed")
    throw refused("The doc has changed since this fix was made, so it was not undone. Edit the doc itself.");
}

export async function dismissFix(person: Person, seen: SeenFix, deps: FixDeps): Promise<void> {
  await mustStep(await fixToDecide(person, seen, WAITING, deps), { state: "dismissed", by: person.id }, deps);
}

/** The job behind a click that wrote, or set out to. */
export async function finishWriting(key: FixKey, deps: FixDeps): Promise<void> {
  const row = await findFix(deps.db, key);
  if (row?.state !== "writing" && row?.state !== "undoing") return;
  if ((await carryOut(row, deps)).state !== "busy") return;
  // The queue's own retries run out, which would leave the fix half made, on a card with no buttons.
  await deps.jobs.add<FixKey>(WRITE_JOB, key, { delaySeconds: FINISH_AFTER_SECONDS });
}

/** The fix, placed in the docs as they are now. One that has lapsed is closed. */
export async function mustLocate(row: FixRow, deps: FixDeps): Promise<FixRow> {
  const now = await locateOrClose(row, deps);
  if (!now) throw overtaken({ state: "stale" });
  return now;
}

export async function locateOrClose(row: FixRow, deps: FixDeps): Promise<FixRow | undefined> {
  const now = await locateFix(row, deps);
  if (!now) await takeStep(row, { state: "stale" }, deps);
  return now;
}

/** An audience can change while a doc's text does not. */
export async function faultNow(
  { workspace, change }: FixRow,
  { docs }: FixDeps,
): Promise<string | undefined> {
  const library = await docs.open(workspace);
  const [doc, source] = [change?.path, change?.right.path].map((path) => library.get(path ?? "", "all"));
  return change && doc && source ? faultIn(change, doc, source) : "The doc is no longer there.";
}

/** The decision is stored first, so that of two clicks one writes, and a crash loses neither it nor its author. */
async function write(
  row: FixRow,
  state: "writing" | "undoing",
  { id: by }: Person,
  deps: FixDeps,
): Promise<EditOutcome> {
  const { workspace, id, change } = row;
  const also = (tx: Db): Promise<void> =>
    deps.jobs.add<FixKey>(WRITE_JOB, { workspace, id }, { tx, delaySeconds: FINISH_AFTER_SECONDS });
  return carryOut(await mustStep(row, { state, by, change, also }, deps), deps);
}

async function carryOut(row: FixRow, deps: FixDeps): Promise<EditOutcome> {
  const isUndo = row.state === "undoing";
  const by = row.steps.at(-1)?.by ?? "";
  const outcome = await edit(row, isUndo, by, deps);
  let step: FixTransition | undefined;
  if (outcome.state === "saved") step = { state: isUndo ? "undone" : "applied", by };
  else if (outcome.state === "busy") step = undefined;
  else if (isUndo) step = { state: "applied", isQuiet: true };
  else if (outcome.state === "changed") step = { state: "proposed" };
  else step = { state: "toPaste", by, paste: { cause: outcome.cause, url: outcome.url } };
  const next = step && (await takeStep(row, step, deps));
  if (next?.state === "proposed") await locateOrClose(next, deps);
  return outcome;
}

async function edit(
  { workspace, change }: FixRow,
  isUndo: boolean,
  by: string,
  { docs }: FixDeps,
): Promise<EditOutcome> {
  const original = change && (await docs.version(workspace, change.path, change.hash));
  if (!original) return { state: "changed" };
  const { path } = original;
  const fixed = parseDoc(path, withFix(original.text, change));
  const [from, to] = isUndo ? [fixed, original] : [original, fixed];
  const outcome = await docs.edit({ workspace, path, hash: from.hash, text: to.text, by, standing: "keep" });
  // An earlier attempt may have written it and got no further.
  const isDone =
    outcome.state === "changed" && (await docs.open(workspace)).get(path, "all")?.hash === to.hash;
  return isDone ? { state: "saved", hash: to.hash } : outcome;
}
