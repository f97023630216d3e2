import { addAsker, findFix, insertFix, listFixes, noteOnFix } from "../../../db/fixes.js";
import { VERDICT_LABELS } from "../../engine/verdicts.js";
import { countAgainstLimit } from "../allowance.js";
import { examine } from "../check/examine.js";
import { conflictIn, proposeChange } from "../check/propose-fix/propose.js";
import type { Change, QuotedStatement } from "../check/propose-fix/statements.js";
import { digest } from "../doc-store/standing.js";
import type { Asker, Person } from "../ports.js";
import { type FixDeps, type FixRow, refused } from "./dependencies.js";
import { countMisled } from "./past-checks.js";
import { rehearse } from "./rehearse.js";
import { destinationFor, mayView, type ReviewDestination, shownOf } from "./reviewers.js";
import { isCurrent, redraw, subjectOf, takeStep, WAITING } from "./steps.js";

export interface Requested {
  fix: FixRow;
  /** False when the same fix had been proposed before. */
  isNew: boolean;
  destination: ReviewDestination;
}

/** A change, or the statements among which a reviewer must choose. */
export type Proposal = Pick<FixRow, "change" | "sides">;

/** "Fix the doc" on an agent's card. The fix is worked out afresh, since the docs may have moved on. */
export async function requestFix(person: Person, checkId: string, deps: FixDeps): Promise<Requested> {
  const asker = await deps.docs.askerOf(person);
  const record = person.isOutsider
    ? undefined
    : (await deps.replies.open({ ...asker, isAdmin: person.isAdmin }, checkId))?.record;
  if (!record) throw refused("There is no such check. Check the reply again.");
  await countAgainstLimit(asker, deps.allowance);

  const { customer, facts, result, readings } = record;
  const library = await deps.docs.open(person.workspace);
  const about = {
    library,
    reader: deps.allowance.readerFor(asker),
    customer,
    facts,
    at: deps.now(),
    audience: asker.groups,
  };
  const examined = await examine(result.reply, about, readings[0]);
  const change = proposeChange(examined, about) ?? null;
  const sides = change ? [] : conflictIn(examined);
  if (!change && sides.length < 2)
    throw refused("The docs have changed since this check, and there is nothing left to fix.");
  return submit({ change, sides }, person, deps);
}

/** Puts a proposal before its reviewers, once however many people ask. */
export async function submit(proposal: Proposal, person: Person, deps: FixDeps): Promise<Requested> {
  const { workspace } = person;
  const { change, sides } = proposal;
  const library = await deps.docs.open(workspace);
  const fresh: FixRow = {
    ...proposal,
    workspace,
    id: idOf(proposal),
    state: change ? "proposed" : "choosing",
    revision: 0,
    shown: shownOf(
      (change ? [change.wrong, change.right] : sides).map(({ path }) => path),
      library,
    ),
    askers: [person.id],
    misled: await countMisled(workspace, change ? [change.wrong] : sides, deps),
    rehearsed: 0,
    steps: [],
    paste: null,
    card: null,
    createdAt: deps.now(),
  };
  const destination = await destinationFor(subjectOf(fresh), deps);
  if (!destination)
    throw refused(
      "Nobody can review this fix: the doc has no owner, and no admin may see it. Give it an owner first.",
    );

  const known =
    (await findFix(deps.db, fresh)) ?? (change ? await waitingTwin(workspace, change, deps) : undefined);
  const stands = known && !(await hasLapsed(known, fresh, person, deps));
  if (!stands) {
    const rehearsed = change ? await mustRehearse(change, await deps.docs.askerOf(person), deps) : 0;
    const opened = await open({ ...fresh, rehearsed }, known, deps);
    if (opened) return { fix: opened, isNew: true, destination };
  }
  const key = known ?? fresh;
  await addAsker(deps.db, key, person.id);
  await noteOnFix(deps.db, key, {
    misled: known?.change ? await countMisled(workspace, [known.change.wrong], deps) : fresh.misled,
  });
  await redraw(key, deps);
  return { fix: (await findFix(deps.db, key)) ?? key, isNew: false, destination };
}

export async function waitingTwin(
  workspace: string,
  { path, hash, start, after }: Change,
  { db }: FixDeps,
): Promise<FixRow | undefined> {
  const waiting = await listFixes(db, workspace, WAITING);
  return waiting.find(
    ({ change }) =>
      change?.path === path && change.hash === hash && change.start === start && change.after === after,
  );
}

/** Resolves with the number of checks rehearsed. */
export async function mustRehearse(change: Change, asker: Asker, deps: FixDeps): Promise<number> {
  const { checks, upset } = await rehearse(change, asker, deps);
  if (!upset) return checks;
  const [from, to] = [VERDICT_LABELS[upset.from], VERDICT_LABELS[upset.to]];
  throw refused(
    `This fix was dropped: it would turn a recent check from ${from} to ${to}, which it was not meant to. “${change.wrong.title}” needs editing by hand.`,
  );
}

function idOf({ change, sides }: Proposal): string {
  const place = ({ path, quote }: QuotedStatement): string => `${path}\n${quote}`;
  return digest(
    JSON.stringify(
      change
        ? [place(change.wrong), change.kind, change.right.path, change.right.answer]
        : sides.map(place).sort(),
    ),
  );
}

/** A dismissed or undone fix stays so, until a reviewer proposes it again. */
async function hasLapsed(known: FixRow, fresh: FixRow, person: Person, deps: FixDeps): Promise<boolean> {
  const { state, change, shown, workspace } = known;
  if (state === "writing" || state === "undoing") return false;
  // It was proposed while one of its docs was restricted, so for this person it never was.
  if (!(await mayView(person, shown, deps))) return true;
  if (state === "proposed" || state === "choosing") return !isCurrent(known, await deps.docs.open(workspace));
  if (state !== "applied") return state === "stale";
  // A reviewer may have named the exception in words that we do not recognise.
  const text = (await deps.docs.open(workspace)).get(fresh.change?.path ?? "", "all")?.text;
  return change?.kind !== "exception" || !text?.includes(change.after);
}

async function open(fresh: FixRow, known: FixRow | undefined, deps: FixDeps): Promise<FixRow | undefined> {
  if (known) {
    const { state, change, sides, shown, misled, rehearsed } = fresh;
    const askers = [...new Set([...known.askers, ...fresh.askers])];
    return takeStep(
      known,
      { state, change, sides, shown, misled, rehearsed, askers, paste: null, anew: true },
      deps,
    );
  }
  return deps.db.transaction(async (tx) => {
    if (!(await insertFix(tx, fresh))) return undefined;
    await redraw(fresh, deps, tx);
    return fresh;
  });
}
