import { type LibraryChecker, libraryChecker } from "../api/library-checker.js";
import type { Library } from "../docs/library.js";
import { readDocsUrl } from "../settings/docs.js";
import { Env } from "../settings/env.js";
import type { Environment } from "../settings/environment.js";
import { readModelSettings } from "../settings/models.js";
import { folderLibrary, type OnUnreadable } from "../workflows/doc-store/folder-library.js";
import { readerSupply } from "./readers.js";

export interface FolderChecker extends LibraryChecker {
  open(): Promise<Library>;
  checksPerMinute: number;
}

/** Checks against a folder, with no database and no Slack. */
export function folderChecker(
  dir: string,
  audience: string[],
  environment: Environment,
  onUnreadable?: OnUnreadable,
): FolderChecker {
  const env = new Env(environment);
  const models = readModelSettings(env);
  const docsUrl = readDocsUrl(env);
  env.throwIfWrong();
  const open = folderLibrary(dir, onUnreadable, docsUrl);
  return {
    ...libraryChecker(open, readerSupply(models), audience),
    open,
    checksPerMinute: models.checksPerMinute,
  };
}
