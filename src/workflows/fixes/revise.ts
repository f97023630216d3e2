import type { Library } from "../../docs/library.js";
import { compare } from "../../engine/compare.js";
import type { Span } from "../../engine/reading.js";
import { countAgainstLimit } from "../allowance.js";
import { blankCorrection, correction } from "../check/propose-fix/correction.js";
import { type Change, type QuotedStatement, says } from "../check/propose-fix/statements.js";
import { isNarrower } from "../check/propose-fix/validate.js";
import type { Person } from "../ports.js";
import { faultNow, mustBeCurrent } from "./decide.js";
import { type FixDeps, type FixRow, refused } from "./dependencies.js";
import { countMisled } from "./past-checks.js";
import { mustRehearse, submit, waitingTwin } from "./request.js";
import { fixToDecide, mustStep, type SeenFix } from "./steps.js";

/** The reviewer's own wording. It is validated and rehearsed like ours, and still needs approving. */
export async function rewordFix(person: Person, seen: SeenFix, typed: string, deps: FixDeps): Promise<void> {
  const row = await fixToDecide(person, seen, ["proposed"], deps);
  await mustBeCurrent(row, deps);
  if (!row.change) return;
  const doc = (await deps.docs.open(row.workspace)).get(row.change.path, "all");
  const after =
    typed.trim().replace(/\r?\n/g, doc?.text.includes("\r\n") ? "\r\n" : "\n") +
    (/\s*$/.exec(row.change.after)?.[0] ?? "");
  if (after !== row.change.after) await repropose(row, { ...row.change, after }, person, deps);
}

/** Settles a conflict: every statement that differs from the chosen one gets a fix. */
export async function chooseSide(person: Person, seen: SeenFix, index: number, deps: FixDeps): Promise<void> {
  const row = await fixToDecide(person, seen, ["choosing"], deps);
  await mustBeCurrent(row, deps);
  const library = await deps.docs.open(row.workspace);
  const sides = row.sides.map((side) => moved(side, library));
  const right = sides[index];
  const differing = sides.filter(
    (side) =>
      right && [compare(side.value, right.value), compare(right.value, side.value)].includes("differs"),
  );
  const [first, ...more] = right ? differing.map((wrong) => follow(wrong, right, person, library)) : [];
  if (!first) throw refused("That is not one of this conflict's sides.");
  if (await waitingTwin(row.workspace, first, deps))
    throw refused("The same fix is already waiting on another card.");
  await repropose(row, first, person, deps);
  for (const change of more) await submit({ change, sides: [] }, person, deps);
}

export async function chooseAgain(person: Person, seen: SeenFix, deps: FixDeps): Promise<void> {
  const row = await fixToDecide(person, seen, ["proposed"], deps);
  if (row.sides.length > 0) await backToChoosing(row, person, deps);
}

/** Brings back a dismissed, undone or stale fix, against the docs as they are now. */
export async function reopenFix(person: Person, seen: SeenFix, deps: FixDeps): Promise<void> {
  const row = await fixToDecide(person, seen, ["dismissed", "undone", "stale"], deps);
  if (!row.change) return backToChoosing(row, person, deps);
  const library = await deps.docs.open(row.workspace);
  const [wrong, right] = [moved(row.change.wrong, library), moved(row.change.right, library)];
  const { before, after } = row.change;
  if (after.includes(before) && after !== before && library.get(wrong.path, "all")?.text.includes(after))
    throw refused("The doc already says this.");
  const start = row.change.start + wrong.start - row.change.wrong.start;
  await repropose(row, { ...row.change, wrong, right, start, hash: wrong.hash }, person, deps);
}

async function backToChoosing(row: FixRow, person: Person, deps: FixDeps): Promise<void> {
  const library = await deps.docs.open(row.workspace);
  const sides = row.sides.map((side) => moved(side, library));
  const misled = await countMisled(row.workspace, sides, deps);
  await mustStep(row, { state: "choosing", by: person.id, change: null, sides, misled, rehearsed: 0 }, deps);
}

async function repropose(row: FixRow, change: Change, person: Person, deps: FixDeps): Promise<void> {
  const isWorded = change.after !== change.before || row.state === "proposed";
  const fault = isWorded ? await faultNow({ ...row, change }, deps) : undefined;
  if (fault) throw refused(fault);
  const asker = await deps.docs.askerOf(person);
  await countAgainstLimit(asker, deps.allowance);
  const rehearsed = isWorded ? await mustRehearse(change, asker, deps) : 0;
  const misled = await countMisled(row.workspace, [change.wrong], deps);
  await mustStep(row, { state: "proposed", by: person.id, change, rehearsed, misled, paste: null }, deps);
}

function follow(wrong: QuotedStatement, right: QuotedStatement, { name }: Person, library: Library): Change {
  const [doc, source] = [library.get(wrong.path, "all"), library.get(right.path, "all")];
  if (!doc || !source) throw refused("That doc is no longer there.");
  if (isNarrower(source.meta, doc.meta)) {
    throw refused(
      `“${right.title}” is for fewer people than “${wrong.title}”, so its answer is not copied there. Edit the doc itself.`,
    );
  }
  const why = `“${wrong.title}” ${says(wrong, "says one thing")}, but “${right.title}” ${says(right, "says the opposite")}, and ${name} chose that as right.`;
  return (
    correction({ statement: wrong, doc }, { statement: right, doc: source }, why) ??
    blankCorrection(wrong, right, why)
  );
}

/** The same words in the doc's present version. */
function moved(statement: QuotedStatement, library: Library): QuotedStatement {
  const doc = library.get(statement.path, "all");
  if (doc?.hash === statement.hash) return statement;
  const start = doc?.text.indexOf(statement.quote) ?? -1;
  if (!doc || start < 0 || doc.text.includes(statement.quote, start + 1)) {
    throw refused(
      `“${statement.title}” no longer has those words in one place. Check a reply again for a fresh fix.`,
    );
  }
  const shift = (span: Span): Span => ({
    start: span.start + start - statement.start,
    end: span.end + start - statement.start,
  });
  const line = doc.text.slice(0, start).split("\n").length;
  return {
    ...statement,
    ...shift(statement),
    line,
    hash: doc.hash,
    answerSpan: statement.answerSpan && shift(statement.answerSpan),
  };
}
