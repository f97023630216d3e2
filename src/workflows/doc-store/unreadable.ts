import type { UnreadableDoc } from "../../docs/doc.js";
import { accessOf, ownerOf } from "./access.js";
import type { DocStoreDeps } from "./dependencies.js";
import type { CachedDoc } from "./doc-cache.js";
import { nameOf, shownPath } from "./doc-names.js";

const NAMED = 10;

type Unreadable = Pick<UnreadableDoc, "path" | "cause">;

export function causeOf({ row }: CachedDoc): Unreadable {
  return { path: nameOf(row), cause: row.unreadable ?? "" };
}

/** Lines that name unreadable docs with their causes. */
export function unreadableLines(docs: Unreadable[]): string[] {
  const lines = docs.slice(0, NAMED).map((doc) => `• ${shownPath(doc.path)}: ${doc.cause}`);
  const more = docs.length - NAMED;
  return more > 0 ? [...lines, `…and ${more} more, listed in SureSend's Home tab.`] : lines;
}

/** Tells admins and owners, each about the docs that they may see. Never rejects. */
export async function tellOfUnreadable(
  deps: DocStoreDeps,
  workspace: string,
  paths: string[],
  except?: string,
): Promise<void> {
  if (paths.length === 0) return;
  deps.log.warn({ workspace, docs: paths.length }, "Some docs cannot be read; App Home names them");
  try {
    const docCache = await deps.docCache(workspace);
    const entries = paths.flatMap((path) => docCache.entry(path) ?? []).filter(({ row }) => !row.removedBy);
    const people = new Map((await deps.directory.admins(workspace)).map((admin) => [admin.id, admin]));
    for (const owner of new Set(entries.map(({ meta }) => meta.owner))) {
      const person = await ownerOf(deps, workspace, { owner });
      if (person) people.set(person.id, person);
    }
    for (const person of people.values()) {
      const theirs = entries.filter((await accessOf(deps, person)).edits);
      if (theirs.length === 0 || person.id === except) continue;
      const lead = theirs.length === 1 ? "A doc cannot be read" : `${theirs.length} docs cannot be read`;
      const effect = "Until that is mended, replies on the same subject are Double-check at best.";
      await deps.tell(workspace, person.id, [`${lead}. ${effect}`, ...unreadableLines(theirs.map(causeOf))]);
    }
  } catch (error) {
    deps.log.warn({ workspace, error }, "Admins could not be told of unreadable docs");
  }
}
