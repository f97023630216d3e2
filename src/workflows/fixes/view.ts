import { listFixes } from "../../../db/fixes.js";
import type { WaitingFix } from "../doc-store/home.js";
import type { Person } from "../ports.js";
import type { FixDeps, FixRow } from "./dependencies.js";
import { mayDecide, ownersOf } from "./reviewers.js";
import { isCurrent, subjectOf, WAITING } from "./steps.js";

/** A fix as its card shows it. People are named in words, so that a redrawn card notifies nobody. */
export interface FixView extends FixRow {
  /** Who can approve it, besides admins. */
  owners: string[];
  /** By Slack id, for everyone in `steps`. */
  names: Record<string, string>;
}

export async function viewOf(row: FixRow, deps: FixDeps): Promise<FixView> {
  const ids = [...new Set(row.steps.flatMap(({ by }) => by ?? []))];
  const people = await Promise.all(ids.map((id) => deps.directory.person(row.workspace, id)));
  return {
    ...row,
    owners: (await ownersOf(subjectOf(row), deps)).map(({ name }) => name),
    names: Object.fromEntries(people.map(({ id, name }) => [id, name])),
  };
}

export async function fixesWaitingFor(person: Person, deps: FixDeps): Promise<WaitingFix[]> {
  const library = await deps.docs.open(person.workspace);
  const waiting: WaitingFix[] = [];
  for (const row of await listFixes(deps.db, person.workspace, WAITING)) {
    const { id, change, sides, misled } = row;
    const state = row.state === "toPaste" ? "toPaste" : "proposed";
    if (state === "proposed" && !isCurrent(row, library)) continue;
    if (!(await mayDecide(person, subjectOf(row), deps))) continue;
    const title = change?.wrong.title ?? [...new Set(sides.map((side) => side.title))].join(" and ");
    waiting.push({
      id,
      title,
      why: change?.why ?? "These docs disagree. Choose the one that is right.",
      misled,
      state,
    });
  }
  return waiting;
}
