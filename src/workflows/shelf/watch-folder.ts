import { type FSWatcher, watch } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { isHidden } from "../../docs/file-kinds.js";

/**
 * Reports the paths that change under a folder, and gives the way to stop. It watches each folder that
 * is there now: Node's recursive mode takes a watch for every file on Linux, and blocks while it does.
 */
export async function watchFolder(root: string, changed: (path: string) => void): Promise<() => void> {
  const watchers: FSWatcher[] = [];
  const folders = [""];
  for (const folder of folders) {
    const within = (name: string): string => (folder ? `${folder}/${name}` : name);
    try {
      const watcher = watch(join(root, folder), { persistent: false }, (_, name) => {
        if (!isHidden(name ?? "")) changed(within(name ?? ""));
      });
      watchers.push(watcher.on("error", () => changed(folder)));
      for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
        if (entry.isDirectory() && !isHidden(entry.name)) folders.push(within(entry.name));
      }
    } catch {
      // The sync names a folder that will not open, and the regular scan covers one that cannot be watched.
    }
  }
  return () => {
    for (const watcher of watchers) watcher.close();
  };
}
