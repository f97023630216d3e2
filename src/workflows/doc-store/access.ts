import { type DocMeta, maySee } from "../../engine/doc-meta.js";
import { InputError } from "../../engine/input-error.js";
import type { Asker, Person } from "../ports.js";
import type { DocStoreDeps } from "./dependencies.js";
import type { CachedDoc } from "./doc-cache.js";

/** Someone's groups, from Slack and from the settings. When Slack cannot say, they get the settings' alone. */
export async function askerOf(deps: DocStoreDeps, person: Person): Promise<Asker> {
  const { workspace, id } = person;
  const names = [id, person.email].map((name) => name?.toLowerCase());
  const lists = [...deps.serverDocs(workspace).audiences];
  const listed = lists
    .filter(([, people]) => people.some((who) => names.includes(who)))
    .map(([group]) => group);
  const asker: Asker = { workspace, id, via: "slack", groups: listed };
  try {
    return {
      ...asker,
      groups: [...new Set([...listed, ...(await deps.directory.groupsOf(workspace, id))])],
    };
  } catch (error) {
    deps.log.warn({ workspace, error }, "User groups could not be looked up");
    // Every check is capped, even with no restricted doc: otherwise the cap would tell that one exists.
    await deps.admins.tell(
      workspace,
      "user-groups",
      "Slack would not say who is in which user group, so restricted docs are hidden and no check is better than Double-check. If this lasts, reinstall SureSend with the usergroups:read scope.",
    );
    return { ...asker, groupsUnknown: true };
  }
}

export async function ownerOf(
  deps: DocStoreDeps,
  workspace: string,
  { owner }: Pick<DocMeta, "owner">,
): Promise<Person | undefined> {
  const person = owner ? await deps.directory.find(workspace, owner) : undefined;
  return person?.isOutsider ? undefined : person;
}

/** What one person may see and do. A doc's owner sees it even from outside its audience; an admin does not. */
export interface Access {
  person: Person;
  asker: Asker;
  sees(entry: CachedDoc): boolean;
  owns(entry: CachedDoc): boolean;
  edits(entry: CachedDoc): boolean;
  /** Each way that its owner is known: by name, by address, and as the doc writes it. */
  ownerNames(entry: CachedDoc): string[];
  /** Admins, and those who own a doc or a source. */
  adds: boolean;
}

export async function accessOf(deps: DocStoreDeps, person: Person): Promise<Access> {
  const { workspace } = person;
  const asker = await askerOf(deps, person);
  const insider = person.active && !person.isOutsider;
  const docCache = await deps.docCache(workspace);
  const owners = new Set([
    ...docCache.entries().flatMap(({ meta }) => (meta.kind === "slack" ? [] : [meta.owner])),
    ...docCache.sourceSettings.sources.map(({ defaultOwner }) => defaultOwner),
  ]);
  const names = new Set<string | undefined>();
  const people = new Map<string | undefined, Person | undefined>();
  for (const owner of owners) {
    const found = await ownerOf(deps, workspace, { owner }).catch(() => undefined);
    people.set(owner, found);
    if (found?.id === person.id) names.add(owner);
  }
  const owns = ({ meta }: CachedDoc): boolean => meta.owner === person.id || names.has(meta.owner);
  const sees = (entry: CachedDoc): boolean => insider && (maySee(asker.groups, entry.meta) || owns(entry));
  return {
    person,
    asker,
    sees,
    owns,
    edits: (entry) => sees(entry) && (person.isAdmin || owns(entry)),
    ownerNames: ({ meta: { owner } }) =>
      [people.get(owner)?.name, people.get(owner)?.email, owner].flatMap((name) => name ?? []),
    adds: insider && (person.isAdmin || names.size > 0),
  };
}

/** The same error for a doc that is hidden as for one that is not there. */
export function noSuchDoc(): InputError {
  return new InputError("NO_SUCH_DOC", "There is no such doc. It may have been renamed or deleted.");
}

export function mustBeAdmin(person: Person): void {
  if (!person.isAdmin || person.isOutsider) throw new InputError("NOT_ALLOWED", "Only an admin can do that.");
}

export async function mayEdit(deps: DocStoreDeps, person: Person, path: string): Promise<boolean> {
  const entry = (await deps.docCache(person.workspace)).entry(path);
  return !!entry && (await accessOf(deps, person)).edits(entry);
}
