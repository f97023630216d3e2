import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global set-up: a folder for what workers keep between files, removed once they have ended. */
export default async function makeRunFolder() {
  const folder = await mkdtemp(join(tmpdir(), "suresend-run-"));
  process.env.TEST_RUN_FOLDER = folder;
  return () => rm(folder, { recursive: true, force: true });
}
