import { DocCache } from "./doc-cache.js";
import type { ReadingDeps } from "./server-docs.js";

const IDLE_MS = 60 * 60_000;

/** The workspaces whose docs are in memory. One that has been idle for an hour is read again when it is next wanted. */
export class DocCaches {
  /** The longest unused first. */
  private readonly held = new Map<string, { docCache: DocCache; usedAt: number }>();

  constructor(
    private readonly deps: ReadingDeps,
    private readonly isAlwaysKept: (workspace: string) => boolean,
  ) {}

  async upToDate(workspace: string): Promise<DocCache> {
    const docCache = this.held.get(workspace)?.docCache ?? new DocCache(this.deps, workspace);
    this.held.delete(workspace);
    this.held.set(workspace, { docCache, usedAt: this.deps.now().getTime() });
    this.forgetIdle();
    await docCache.catchUp();
    return docCache;
  }

  forget(workspace: string): void {
    this.held.delete(workspace);
  }

  forgetIdle(): void {
    for (const [workspace, { usedAt }] of this.held) {
      if (this.deps.now().getTime() - usedAt < IDLE_MS) return;
      if (!this.isAlwaysKept(workspace)) this.forget(workspace);
    }
  }
}
