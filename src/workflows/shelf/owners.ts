import { isDeepStrictEqual } from "node:util";
import { updateShelf } from "../../../db/shelves.js";
import type { ShelfParts } from "./parts.js";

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
