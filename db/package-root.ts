import { fileURLToPath } from "node:url";

// This file runs from db/ as source, and from dist/db/ once built.
const root = new URL(import.meta.url.endsWith(".ts") ? "../" : "../../", import.meta.url);

/** The path of something that ships with the package, such as "migrations". */
export function packaged(path: string): string {
  return fileURLToPath(new URL(path, root));
}
