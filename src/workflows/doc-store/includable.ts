import type { Db } from "../../../db/database.js";
import { docAt } from "../../../db/docs.js";
import type { SiteFiles } from "../../docs/templates/site-files.js";

export async function isRestrictedInSlack(db: Db, workspace: string, path: string): Promise<boolean> {
  return Boolean((await docAt(db, workspace, path))?.setInSlack.audience?.length);
}

/** The folder's files that pages may include. One that was restricted in Slack would reach their readers. */
export function includable(db: Db, workspace: string, site: SiteFiles): SiteFiles {
  const restricted = new Map<string, boolean>();
  return {
    ...site,
    async read(path) {
      if (!restricted.has(path)) restricted.set(path, await isRestrictedInSlack(db, workspace, path));
      return restricted.get(path) ? undefined : site.read(path);
    },
  };
}
