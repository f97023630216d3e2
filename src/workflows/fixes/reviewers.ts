import type { ShownDoc } from "../../../db/schema/fixes.js";
import type { Library } from "../../docs/library.js";
import type { Person } from "../ports.js";
import { maySeeCited } from "../replies/citations.js";
import type { FixDeps } from "./dependencies.js";

/** What a card is about: the docs that it may change, and every doc whose words it shows. */
export interface ReviewSubject {
  workspace: string;
  paths: string[];
  shown: ShownDoc[];
}

export type ReviewDestination = { channel: string } | { person: Person };

export function shownOf(paths: string[], library: Library): ShownDoc[] {
  return [...new Set(paths)].map((path) => ({
    path,
    audience: library.audienceOf(path),
  }));
}

/** A doc's owner sees it even from outside its audience; an admin does not. */
export async function mayView(person: Person, shown: ShownDoc[], { docs }: FixDeps): Promise<boolean> {
  if (person.isOutsider || !person.active) return false;
  const [asker, library] = await Promise.all([docs.askerOf(person), docs.open(person.workspace)]);
  for (const one of shown.filter((doc) => !maySeeCited(asker, doc, library))) {
    const meta = library.get(one.path, "all")?.meta;
    if (!meta || (await docs.ownerOf(person.workspace, meta))?.id !== person.id) return false;
  }
  return true;
}

export async function mayDecide(
  person: Person,
  { paths, shown }: ReviewSubject,
  deps: FixDeps,
): Promise<boolean> {
  const edits = await Promise.all(paths.map((path) => deps.docs.mayEdit(person, path)));
  return edits.includes(true) && mayView(person, shown, deps);
}

/** Those of the docs' owners who can act on it. */
export async function ownersOf({ workspace, paths, shown }: ReviewSubject, deps: FixDeps): Promise<Person[]> {
  const library = await deps.docs.open(workspace);
  const owners = new Map<string, Person>();
  for (const path of paths) {
    const owner = await deps.docs.ownerOf(workspace, library.get(path, "all")?.meta ?? {});
    if (owner && (await mayView(owner, shown, deps))) owners.set(owner.id, owner);
  }
  return [...owners.values()];
}

export function isForEveryone(shown: ShownDoc[], library: Library): boolean {
  return shown.every(({ path, audience }) => audience.length === 0 && library.audienceOf(path).length === 0);
}

/** The review channel, unless a doc is restricted or outsiders are there; else one person who can decide. */
export async function destinationFor(
  subject: ReviewSubject,
  deps: FixDeps,
): Promise<ReviewDestination | undefined> {
  const { workspace, shown } = subject;
  const library = await deps.docs.open(workspace);
  const channel = isForEveryone(shown, library) ? await usableChannel(workspace, deps) : undefined;
  return channel ? { channel } : reviewerFor(subject, deps);
}

export async function reviewerFor(
  subject: ReviewSubject,
  deps: FixDeps,
): Promise<ReviewDestination | undefined> {
  const [owner] = await ownersOf(subject, deps);
  if (owner) return { person: owner };
  for (const admin of await deps.directory.admins(subject.workspace)) {
    if (await mayDecide(admin, subject, deps)) return { person: admin };
  }
  return undefined;
}

export async function usableChannel(workspace: string, deps: FixDeps): Promise<string | undefined> {
  const id = deps.reviewChannel(workspace);
  if (!id) return undefined;
  const { botCanPost, hasOutsiders } = await deps.directory.channel(workspace, id);
  if (botCanPost && !hasOutsiders) return id;
  const cause = botCanPost
    ? "Guests or people from other organisations are in the review channel. Set SURESEND_REVIEW_CHANNEL to an internal one."
    : "SureSend cannot post in the review channel. Invite it there, or mend SURESEND_REVIEW_CHANNEL.";
  await deps.admins.tell(
    workspace,
    "review-channel",
    `${cause} Until then, doc fixes go to each doc's owner.`,
  );
  return undefined;
}
