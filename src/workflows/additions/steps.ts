import { findAddition, reviseAddition } from "../../../db/additions.js";
import type { Db } from "../../../db/database.js";
import type { AdditionState } from "../../../db/schema/additions.js";
import { type CardJob, refused, type TellJob } from "../fixes/dependencies.js";
import { mayView, ownersOf } from "../fixes/reviewers.js";
import type { Person } from "../ports.js";
import { type AdditionDeps, type AdditionRow, CARD_JOB, TELL_JOB } from "./dependencies.js";
import { mayReview, reviewOf } from "./reviewers.js";

const NEWS_FOR_AGENTS: AdditionState[] = ["applied", "undone", "dismissed"];

/** A click on a card, as the card was then. */
export interface SeenAddition {
  id: string;
  revision: number;
}

/** An addition that someone may not see is one that does not exist. */
export async function additionFor(person: Person, id: string, deps: AdditionDeps): Promise<AdditionRow> {
  const row = await findAddition(deps.db, { workspace: person.workspace, id });
  if (row && (await mayView(person, (await reviewOf(row, deps)).shown, deps))) return row;
  throw refused("There is no such addition.");
}

/** The addition, if this person may decide on it and it is as they saw it. */
export async function additionToDecide(
  person: Person,
  seen: SeenAddition,
  states: AdditionState[],
  deps: AdditionDeps,
): Promise<AdditionRow> {
  const row = await additionFor(person, seen.id, deps);
  if (!(await mayReview(person, row, deps))) {
    const owners = (await ownersOf(await reviewOf(row, deps), deps)).map(({ name }) => name).join(", ");
    throw refused(
      `Only ${owners ? `${owners} (the doc's owner)` : "a doc's owner"} or an admin can do that.`,
    );
  }
  if (row.revision !== seen.revision || !states.includes(row.state)) throw overtaken();
  return row;
}

export interface Transition extends Partial<Omit<AdditionRow, "steps">> {
  state: AdditionState;
  by: string;
  /** It is no news to the agents. */
  isQuiet?: boolean;
  /** More to commit with it. */
  also?(tx: Db): Promise<void>;
}

/** Moves an addition on, with its card and its agents' news. Undefined when someone else was first. */
export function takeStep(
  row: AdditionRow,
  { by, isQuiet, also, ...change }: Transition,
  deps: AdditionDeps,
): Promise<AdditionRow | undefined> {
  const { workspace, id } = row;
  const steps = [...row.steps, { state: change.state, by, at: deps.now().toISOString() }];
  return deps.db.transaction(async (tx) => {
    const next = await reviseAddition(tx, row, { ...change, steps });
    if (!next) return undefined;
    await also?.(tx);
    await redraw(next, deps, tx);
    const told = NEWS_FOR_AGENTS.includes(next.state) && !isQuiet ? next.askers : [];
    for (const agent of told.filter((one) => one !== by))
      await deps.jobs.add<TellJob>(TELL_JOB, { workspace, id, agent }, { tx });
    return next;
  });
}

/** As `takeStep`, for a person, who is told when someone else was first. */
export async function mustStep(row: AdditionRow, step: Transition, deps: AdditionDeps): Promise<AdditionRow> {
  const next = await takeStep(row, step, deps);
  if (!next) throw overtaken();
  return next;
}

export function redraw({ workspace, id, anew }: CardJob, { jobs }: AdditionDeps, tx?: Db): Promise<void> {
  return jobs.add<CardJob>(CARD_JOB, { workspace, id, anew }, { tx });
}

function overtaken(): Error {
  return refused("This addition has changed since you saw it, so nothing was done. Look at its card again.");
}
