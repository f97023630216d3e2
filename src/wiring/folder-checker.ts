import { type LibraryChecker, libraryChecker } from "../api/library-checker.js";
import type { Library } from "../docs/library.js";
import { Env } from "../settings/env.js";
import type { Environment } from "../settings/environment.js";
import { readModelSettings } from "../settings/models.js";
import { type DocsListeners, docsOpener } from "./open-docs.js";
import { readerSupply } from "./readers.js";

export interface FolderChecker extends LibraryChecker {
  open(): Promise<Library>;
  checksPerMinute: number;
}

/** Checks against a folder or a website, with no database and no Slack. */
export function folderChecker(
  place: string,
  audience: string[],
  environment: Environment,
  listeners: DocsListeners = {},
): FolderChecker {
  const env = new Env(environment);
  const models = readModelSettings(env);
  const open = docsOpener(place, env, listeners);
  return {
    ...libraryChecker(open, readerSupply(models), audience),
    open,
    checksPerMinute: models.checksPerMinute,
  };
}
