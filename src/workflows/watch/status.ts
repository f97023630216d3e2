import type { WatchMode } from "../../../db/schema/watch.js";
import { findWatchSettings, listWatchedSources, type WatchedSource } from "../../../db/watch.js";
import { countWatchedReplies, listFlagged, type WatchCounts } from "../../../db/watched-replies.js";
import type { Usage } from "../allowance.js";
import type { Person } from "../ports.js";
import { openCheck } from "../replies/history.js";
import { checksVisibleTo } from "../replies/statistics.js";
import { feedOf, type WatchDeps } from "./dependencies.js";
import { LOOK_BACK_DAYS } from "./look-back.js";

const FLAGS_SHOWN = 5;

export interface WatchStatus {
  mode: WatchMode;
  aiReviewer: string | null;
  sources: (WatchedSource & { label?: string })[];
  /** Only for an admin, while something is watched. */
  lately?: Lately;
}

export interface Lately extends WatchCounts {
  days: number;
  flags: { check: string; authorName: string; headline: string; url: string | null }[];
  usage?: Usage["watch"];
}

export async function watchStatus(person: Person, deps: WatchDeps): Promise<WatchStatus> {
  const { mode, aiReviewer } = await findWatchSettings(deps.db, person.workspace);
  const watched = await listWatchedSources(deps.db, person.workspace);
  const sources = watched.map((source) => ({ ...source, label: feedOf(source, deps)?.label }));
  const lately = person.isAdmin && sources.length > 0 ? await latelyFor(person, deps) : undefined;
  return { mode, aiReviewer, sources, lately };
}

async function latelyFor(admin: Person, deps: WatchDeps): Promise<Lately> {
  const { workspace } = admin;
  const viewer = { ...(await deps.docStore.askerOf(admin)), isAdmin: true };
  const scope = await checksVisibleTo(viewer, LOOK_BACK_DAYS, deps.docStore, deps);
  const flags: Lately["flags"] = [];
  for (const { checkId, authorName, url } of await listFlagged(deps.db, scope, FLAGS_SHOWN)) {
    const check = await openCheck(viewer, checkId ?? "", deps);
    if (check?.result) flags.push({ check: check.id, authorName, headline: check.result.headline, url });
  }
  const counts = await countWatchedReplies(deps.db, scope);
  return { ...counts, days: LOOK_BACK_DAYS, flags, usage: await deps.usageToday(workspace) };
}
