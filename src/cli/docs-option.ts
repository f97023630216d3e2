import { Option } from "commander";
import type { DocsListeners } from "../wiring/open-docs.js";
import { showGrowingProgress } from "./progress.js";

export function docsOption(more = ""): Option {
  return new Option("--docs <place>", `a folder of docs, or a help centre's address${more}`);
}

/** Reports on standard error, which leaves standard output to the result. */
export const REPORT_DOCS = {
  onUnreadable: ({ path, cause }) => console.error(`Not read: ${path}: ${cause}`),
  onProgress: (done, total) => showGrowingProgress("Fetched", done, total),
} satisfies DocsListeners;
