import type { ShownDoc } from "../../../db/schema/fixes.js";
import type { Library } from "../../docs/library.js";
import { accessOf } from "../doc-store/access.js";
import { TEAM_ANSWERS } from "../doc-store/team-answers.js";
import {
  destinationFor,
  mayDecide,
  mayView,
  type ReviewDestination,
  type ReviewSubject,
  shownOf,
} from "../fixes/reviewers.js";
import type { Person } from "../ports.js";
import type { AdditionDeps, AdditionRow } from "./dependencies.js";

/** With no place, the audience that was chosen for it stands in for a doc's. */
export function shownBy(
  { place, audience, trial }: Pick<AdditionRow, "place" | "audience" | "trial">,
  library: Library,
): ShownDoc[] {
  const docs = shownOf(
    [place?.path, trial.closest?.path].flatMap((path) => path ?? []),
    library,
  );
  return place ? docs : [...docs, { path: TEAM_ANSWERS, audience }];
}

/** The doc that it is in, or else the one where it belongs. There may be neither. */
export async function reviewOf(
  { workspace, writtenTo, place, shown }: AdditionRow,
  deps: AdditionDeps,
): Promise<ReviewSubject> {
  const library = await deps.docs.open(workspace);
  const paths = [writtenTo, place?.path]
    .flatMap((path) => (path && library.follow(path)?.path) || [])
    .slice(0, 1);
  return { workspace, paths, shown: [...shown, ...shownOf(paths, library)] };
}

/** With no doc to belong in, that is anyone who may add docs. */
export async function mayReview(person: Person, row: AdditionRow, deps: AdditionDeps): Promise<boolean> {
  const subject = await reviewOf(row, deps);
  if (subject.paths.length > 0) return mayDecide(person, subject, deps);
  return (await accessOf(deps.docStore, person)).adds && mayView(person, subject.shown, deps);
}

export async function destinationOf(
  row: AdditionRow,
  deps: AdditionDeps,
): Promise<ReviewDestination | undefined> {
  return (await destinationFor(await reviewOf(row, deps), deps)) ?? standIn(row, deps);
}

/** For an addition that no doc's owner can be sent: whoever last reviewed it, or an admin, or who asked. */
export async function standIn(row: AdditionRow, deps: AdditionDeps): Promise<{ person: Person } | undefined> {
  const people = (ids: string[]): Promise<Person[]> =>
    Promise.all(ids.map((id) => deps.directory.person(row.workspace, id)));
  const reviewers = await people(row.steps.slice(-1).map(({ by }) => by));
  for (const person of [
    ...reviewers,
    ...(await deps.directory.admins(row.workspace)),
    ...(await people(row.askers)),
  ]) {
    if (await mayReview(person, row, deps)) return { person };
  }
  return undefined;
}
