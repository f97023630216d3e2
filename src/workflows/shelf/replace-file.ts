import { randomUUID } from "node:crypto";
import { access, constants, open, readFile, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Swaps a file's bytes in one step, keeping its mode and any link to it. False if they are not `expected`. */
export async function replaceFile(path: string, expected: Uint8Array, bytes: Uint8Array): Promise<boolean> {
  const target = await realpath(path);
  // Renaming over a read-only file would work, and go against whoever made it so.
  await access(target, constants.W_OK);
  const { mode, uid, gid } = await stat(target);
  const draft = join(dirname(target), `.suresend-${randomUUID()}`);
  try {
    const file = await open(draft, "wx", mode);
    try {
      await file.writeFile(bytes);
      // Only a privileged process may give a file away.
      await file.chown(uid, gid).catch(() => undefined);
      await file.chmod(mode);
      await file.sync();
    } finally {
      await file.close();
    }
    if (!(await readFile(target)).equals(expected)) return false;
    await rename(draft, target);
    return true;
  } finally {
    await rm(draft, { force: true });
  }
}
