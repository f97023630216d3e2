import { isDeepStrictEqual } from "node:util";
import { shelfOf, updateShelf } from "../../../db/shelves.js";
import type { ShelfParts } from "./parts.js";

export const OWNERS_JOB = "docs.owners";

/** Someone's account has changed. Most such changes are of a status line, and bear on no doc. */
export async function hearOfAccount(
  parts: ShelfParts,
  workspace: string,
  deactivated: boolean,
): Promise<void> {
  if (!deactivated && (await shelfOf(parts.db, workspace)).departedOwners.length === 0) return;
  // The delay lets every replica drop what it had cached about the person.
  await parts.jobs.add(OWNERS_JOB, { workspace }, { key: workspace, delaySeconds: 1 });
}

/** Notes which owners' Slack accounts are deactivated, since that weakens their docs. Never rejects. */
export async function noteDepartedOwners(parts: ShelfParts, workspace: string): Promise<void> {
  try {
    const catalogue = await parts.catalogue(workspace);
    const owners = new Set(catalogue.entries().flatMap(({ meta }) => meta.owner ?? []));
    const departedOwners: string[] = [];
    for (const owner of [...owners].sort()) {
      if ((await parts.directory.find(workspace, owner))?.active === false) departedOwners.push(owner);
    }
    if (isDeepStrictEqual(departedOwners, catalogue.circumstances.departedOwners)) return;
    await updateShelf(parts.db, workspace, { departedOwners });
  } catch (error) {
    parts.log.warn({ workspace, error }, "Doc owners could not be looked up");
  }
}
