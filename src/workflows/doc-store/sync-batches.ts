import { updateSource } from "../../../db/doc-sources.js";
import { ConnectorError } from "../../connectors/connector.js";
import { InputError } from "../../engine/input-error.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import type { DocStoreDeps } from "./dependencies.js";
import { type DocBatch, type Original, store } from "./save.js";
import { tellOfUnreadable } from "./unreadable.js";

/** Small enough that no one statement holds up an acknowledgement. */
const BATCH_DOCS = 50;

/** Stores what a sync reads, a batch at a time. */
export class BatchWriter {
  /** Paths that have newly become unreadable. */
  readonly unreadable: string[] = [];
  private originals: Original[] = [];
  private docs = 0;

  constructor(
    private readonly deps: DocStoreDeps,
    private readonly batch: Omit<DocBatch, "originals">,
  ) {}

  async add(original: Original): Promise<void> {
    await yieldToEventLoop();
    this.originals.push(original);
    this.docs += Math.max(1, original.docs.length);
    if (this.docs >= BATCH_DOCS) await this.flush();
  }

  async flush(): Promise<void> {
    const { originals } = this;
    if (originals.length === 0) return;
    this.originals = [];
    this.docs = 0;
    this.unreadable.push(...(await store(this.deps, { ...this.batch, originals })));
    // Indexing as it goes means that a check never waits for more than a batch.
    await this.deps.docCache(this.batch.workspace);
  }
}

export interface SyncOutcome {
  /** Why it did not reach its end. */
  failure?: string;
}

/** Runs a sync, records how it ended, and tells admins if it failed. */
export async function recordedSync(
  deps: DocStoreDeps,
  workspace: string,
  source: { name: string; label: string },
  sync: () => Promise<BatchWriter>,
): Promise<SyncOutcome> {
  try {
    const { unreadable } = await sync();
    await updateSource(deps.db, workspace, source.name, { syncedAt: deps.now(), failure: null });
    await tellOfUnreadable(deps, workspace, unreadable);
    return {};
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") throw error;
    const known = error instanceof InputError || error instanceof ConnectorError;
    const failure = known ? error.message : "Something went wrong on the server. Its log has the cause.";
    await updateSource(deps.db, workspace, source.name, { failure });
    deps.log.warn({ workspace, source: source.name, ...(known ? { failure } : { error }) }, "A sync failed");
    const text = `${source.label} could not be synced. ${failure} Checks go on with the docs that SureSend already has.`;
    await deps.admins.tell(workspace, `sync:${source.name}:${failure}`, text);
    return { failure };
  }
}
