import { addAsker, findFix, insertFix, listFixes, noteOnFix } from "../../../db/fixes.js";
import { VERDICT_LABELS } from "../../engine/verdicts.js";
import { examine } from "../check-examine.js";
import type { Asker, Person } from "../ports.js";
import { digest } from "../shelf/standing.js";
import { countAgainstLimit } from "../within-limit.js";
import { type FixParts, type FixRow, refused } from "./parts.js";
import { countMisled } from "./past-checks.js";
import { conflictIn, proposeChange } from "./propose.js";
import { rehearse } from "./rehearse.js";
import { mayView, shownOf, type Venue, venueFor } from "./reviewers.js";
import type { Change, Said } from "./said.js";
import { isCurrent, matterOf, redraw, takeStep, WAITING } from "./steps.js";

export interface Requested {
  fix: FixRow;
  /** False when the same fix had been proposed before. */
  isNew: boolean;
  venue: Venue;
}

/** A change, or the statements among which a reviewer must choose. */
export type Proposal = Pick<FixRow, "change" | "sides">;

/** "Fix the doc" on an agent's card. The fix is worked out afresh, since the docs may have moved on. */
export async function requestFix(person: Person, checkId: string, parts: FixParts): Promise<Requested> {
  const asker = await parts.docs.askerOf(person);
  const record = person.isOutsider
    ? undefined
    : (await parts.desk.open({ ...asker, isAdmin: person.isAdmin }, checkId))?.record;
  if (!record) throw refused("There is no such check. Check the reply again.");
  await countAgainstLimit(asker, parts.allowance);

  const { customer, facts, result, readings } = record;
  const library = await parts.docs.open(person.workspace);
  const about = {
    library,
    reader: parts.allowance.readerFor(asker),
    customer,
    facts,
    at: parts.now(),
    audience: asker.groups,
  };
  const examined = await examine(result.reply, about, readings[0]);
  const change = proposeChange(examined, about) ?? null;
  const sides = change ? [] : conflictIn(examined);
  if (!change && sides.length < 2)
    throw refused("The docs have changed since this check, and there is nothing left to fix.");
  return submit({ change, sides }, person, parts);
}

/** Puts a proposal before its reviewers, once however many people ask. */
export async function submit(proposal: Proposal, person: Person, parts: FixParts): Promise<Requested> {
  const { workspace } = person;
  const { change, sides } = proposal;
  const library = await parts.docs.open(workspace);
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
    misled: await countMisled(workspace, change ? [change.wrong] : sides, parts),
    rehearsed: 0,
    steps: [],
    paste: null,
    card: null,
    createdAt: parts.now(),
  };
  const venue = await venueFor(matterOf(fresh), parts);
  if (!venue)
    throw refused(
      "Nobody can review this fix: the doc has no owner, and no admin may see it. Give it an owner first.",
    );

  const known =
    (await findFix(parts.db, fresh)) ?? (change ? await waitingTwin(workspace, change, parts) : undefined);
  const stands = known && !(await hasLapsed(known, fresh, person, parts));
  if (!stands) {
    const rehearsed = change ? await mustRehearse(change, await parts.docs.askerOf(person), parts) : 0;
    const opened = await open({ ...fresh, rehearsed }, known, parts);
    if (opened) return { fix: opened, isNew: true, venue };
  }
  const key = known ?? fresh;
  await addAsker(parts.db, key, person.id);
  await noteOnFix(parts.db, key, {
    misled: known?.change ? await countMisled(workspace, [known.change.wrong], parts) : fresh.misled,
  });
  await redraw(key, parts);
  return { fix: (await findFix(parts.db, key)) ?? key, isNew: false, venue };
}

export async function waitingTwin(
  workspace: string,
  { path, hash, start, after }: Change,
  { db }: FixParts,
): Promise<FixRow | undefined> {
  const waiting = await listFixes(db, workspace, WAITING);
  return waiting.find(
    ({ change }) =>
      change?.path === path && change.hash === hash && change.start === start && change.after === after,
  );
}

/** Resolves with the number of checks rehearsed. */
export async function mustRehearse(change: Change, asker: Asker, parts: FixParts): Promise<number> {
  const { checks, upset } = await rehearse(change, asker, parts);
  if (!upset) return checks;
  const [from, to] = [VERDICT_LABELS[upset.from], VERDICT_LABELS[upset.to]];
  throw refused(
    `This fix was dropped: it would turn a recent check from ${from} to ${to}, which it was not meant to. “${change.wrong.title}” needs editing by hand.`,
  );
}

function idOf({ change, sides }: Proposal): string {
  const place = ({ path, quote }: Said): string => `${path}\n${quote}`;
  return digest(
    JSON.stringify(
      change
        ? [place(change.wrong), change.kind, change.right.path, change.right.answer]
        : sides.map(place).sort(),
    ),
  );
}

/** A dismissed or undone fix stays so, until a reviewer proposes it again. */
async function hasLapsed(known: FixRow, fresh: FixRow, person: Person, parts: FixParts): Promise<boolean> {
  const { state, change, shown, workspace } = known;
  if (state === "writing" || state === "undoing") return false;
  // It was proposed while one of its docs was restricted, so for this person it never was.
  if (!(await mayView(person, shown, parts))) return true;
  if (state === "proposed" || state === "choosing")
    return !isCurrent(known, await parts.docs.open(workspace));
  if (state !== "applied") return state === "stale";
  // A reviewer may have named the exception in words that we do not recognise.
  const text = (await parts.docs.open(workspace)).get(fresh.change?.path ?? "", "all")?.text;
  return change?.kind !== "exception" || !text?.includes(change.after);
}

async function open(fresh: FixRow, known: FixRow | undefined, parts: FixParts): Promise<FixRow | undefined> {
  if (known) {
    const { state, change, sides, shown, misled, rehearsed } = fresh;
    const askers = [...new Set([...known.askers, ...fresh.askers])];
    return takeStep(
      known,
      { state, change, sides, shown, misled, rehearsed, askers, paste: null, anew: true },
      parts,
    );
  }
  return parts.db.transaction(async (tx) => {
    if (!(await insertFix(tx, fresh))) return undefined;
    await redraw(fresh, parts, tx);
    return fresh;
  });
}
