import { findAddition, listAdditions, listAdditionsDue } from "../../../db/additions.js";
import type { Db } from "../../../db/database.js";
import type { Doc } from "../../docs/doc.js";
import { InputError } from "../../engine/input-error.js";
import { DAY_MS } from "../../engine/units.js";
import { editTeamAnswers, isTeamAnswers } from "../doc-store/team-answers.js";
import { refused } from "../fixes/dependencies.js";
import type { Person } from "../ports.js";
import {
  type AdditionDeps,
  type AdditionKey,
  type AdditionRow,
  dayOf,
  nextReview,
  WRITE_JOB,
} from "./dependencies.js";
import { additionToDecide, mustStep, redraw, type SeenAddition, takeStep } from "./steps.js";
import { paragraphAt, targetOf, teamTarget, withAnswer, withoutAnswer, withoutParagraph } from "./target.js";
import { mustTry } from "./trial.js";

/** Longer than a click takes to write, so the job finds work only after a crash or a busy folder. */
const FINISH_AFTER_SECONDS = 45;
const REMIND_AGAIN_SECONDS = (30 * DAY_MS) / 1000;

export async function approveAddition(person: Person, seen: SeenAddition, deps: AdditionDeps): Promise<void> {
  const row = await additionToDecide(person, seen, ["proposed"], deps);
  // The docs may have come to say this, or the opposite, while it waited.
  await mustTry(row, await deps.docs.askerOf(person), deps);
  await write(row, "writing", person, deps);
}

export async function undoAddition(person: Person, seen: SeenAddition, deps: AdditionDeps): Promise<void> {
  const row = await additionToDecide(person, seen, ["applied"], deps);
  if (!(await docHolding(row, deps)))
    throw refused("The doc no longer has this sentence as it was added. Edit the doc itself.");
  await write(row, "undoing", person, deps);
}

export async function dismissAddition(person: Person, seen: SeenAddition, deps: AdditionDeps): Promise<void> {
  await mustStep(
    await additionToDecide(person, seen, ["proposed"], deps),
    { state: "dismissed", by: person.id },
    deps,
  );
}

export async function reopenAddition(person: Person, seen: SeenAddition, deps: AdditionDeps): Promise<void> {
  const row = await additionToDecide(person, seen, ["dismissed", "undone"], deps);
  await mustStep(row, { state: "proposed", by: person.id, writtenTo: null }, deps);
}

/** Its review found it still true. */
export async function confirmAddition(person: Person, seen: SeenAddition, deps: AdditionDeps): Promise<void> {
  const row = await additionToDecide(person, seen, ["applied"], deps);
  const next = await mustStep(
    row,
    { state: "applied", by: person.id, reviewOn: nextReview(deps.now()), isQuiet: true },
    deps,
  );
  const doc = await docHolding(next, deps);
  if (doc && isTeamAnswers(doc.path)) await editAnswers(next, doc, (text) => text, deps);
}

/** Posts the card of each addition whose review date has come, and again a month later. */
export async function remindOfReviews(deps: AdditionDeps): Promise<void> {
  for (const row of await listAdditionsDue(deps.db, dayOf(deps.now()))) {
    if (!(await docHolding(row, deps))) continue;
    await deps.db.transaction(async (tx) => {
      const key = `addition-due:${row.id}:${row.reviewOn}`;
      if (await deps.once(row.workspace, key, { seconds: REMIND_AGAIN_SECONDS, tx }))
        await redraw({ ...row, anew: true }, deps, tx);
    });
  }
}

/** The job behind a click that wrote, or set out to. */
export async function finishWriting(key: AdditionKey, deps: AdditionDeps): Promise<void> {
  const row = await findAddition(deps.db, key);
  if (row?.state !== "writing" && row?.state !== "undoing") return;
  const isDone = await carryOut(row, deps).catch((error) => {
    if (error instanceof InputError) return true;
    throw error;
  });
  if (!isDone) await finishLater(row, deps);
}

/** The doc that it was written into, while that still has it word for word. */
export async function docHolding(
  { workspace, writtenTo, sentence }: AdditionRow,
  { docs }: AdditionDeps,
): Promise<Doc | undefined> {
  const doc = writtenTo ? (await docs.open(workspace)).follow(writtenTo) : undefined;
  return doc && paragraphAt(doc.text, sentence) ? doc : undefined;
}

function finishLater({ workspace, id }: AdditionKey, { jobs }: AdditionDeps, tx?: Db): Promise<void> {
  return jobs.add<AdditionKey>(WRITE_JOB, { workspace, id }, { tx, delaySeconds: FINISH_AFTER_SECONDS });
}

/** The decision is stored first, so that of two clicks one writes, and a crash loses neither it nor its author. */
async function write(
  row: AdditionRow,
  state: "writing" | "undoing",
  { id: by }: Person,
  deps: AdditionDeps,
): Promise<void> {
  const decided = await mustStep(row, { state, by, also: (tx) => finishLater(row, deps, tx) }, deps);
  // Another edit of the doc may get in first, and then the new text is tried at once.
  if (!(await carryOut(decided, deps))) await carryOut(decided, deps);
}

/** False when it has to be tried again. What cannot be done at all goes back to how it was, and rejects. */
async function carryOut(row: AdditionRow, deps: AdditionDeps): Promise<boolean> {
  const by = row.steps.at(-1)?.by ?? "";
  const isUndo = row.state === "undoing";
  try {
    const writtenTo = await (isUndo ? takeOut(row, by, deps) : putIn(row, by, deps));
    if (writtenTo) await takeStep(row, { state: isUndo ? "undone" : "applied", by, writtenTo }, deps);
    return !!writtenTo;
  } catch (error) {
    if (error instanceof InputError)
      await takeStep(row, { state: isUndo ? "applied" : "proposed", by, isQuiet: true }, deps);
    throw error;
  }
}

/** Gives the doc's path once the sentence is in it, as it may be from an attempt that got no further. */
async function putIn(row: AdditionRow, by: string, deps: AdditionDeps): Promise<string | undefined> {
  const { workspace, sentence } = row;
  const { doc, text } = await targetOf(row, by, deps);
  if (paragraphAt(doc.text, sentence)) return doc.path;
  if (!isTeamAnswers(doc.path)) {
    const { state } = await deps.docs.edit({
      workspace,
      path: doc.path,
      hash: doc.hash,
      text,
      by,
      standing: "keep",
    });
    if (state !== "unwritable") return state === "saved" ? doc.path : undefined;
  }
  const library = await deps.docs.open(workspace);
  const answers = (await teamTarget(row, by, deps)).doc;
  await editAnswers(
    row,
    answers,
    (now) => (paragraphAt(now, sentence) ? now : withAnswer(now, row, library)),
    deps,
  );
  return answers.path;
}

async function takeOut(row: AdditionRow, by: string, deps: AdditionDeps): Promise<string | null | undefined> {
  const { workspace, sentence } = row;
  const doc = await docHolding(row, deps);
  if (!doc) return row.writtenTo;
  if (isTeamAnswers(doc.path)) {
    await editAnswers(row, doc, (now) => withoutAnswer(now, sentence), deps);
    return doc.path;
  }
  const text = withoutParagraph(doc.text, sentence);
  const outcome = await deps.docs.edit({
    workspace,
    path: doc.path,
    hash: doc.hash,
    text,
    by,
    standing: "keep",
  });
  if (outcome.state === "unwritable") throw refused(`It was not undone. ${outcome.cause}`);
  return outcome.state === "saved" ? doc.path : undefined;
}

/** The doc is due for review when the first of its answers is. */
async function editAnswers(
  row: AdditionRow,
  doc: Doc,
  edit: (text: string) => string,
  deps: AdditionDeps,
): Promise<void> {
  const others = (await listAdditions(deps.db, row.workspace, { states: ["applied"] })).filter(
    ({ writtenTo, sentence }) => writtenTo === doc.path && paragraphAt(doc.text, sentence),
  );
  const [expires] = [...others, ...(row.state === "writing" ? [row] : [])]
    .map(({ reviewOn }) => reviewOn)
    .sort();
  await editTeamAnswers(deps.docStore, row.workspace, doc, { by: row.steps.at(-1)?.by ?? "", expires, edit });
}
