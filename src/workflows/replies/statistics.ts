import { citedDocs, commonestGaps, type FigureFilter, holdsByDoc } from "../../../db/check-figures.js";
import type { Db } from "../../../db/database.js";
import { countByAgentAndWeek, sumOf } from "../../../db/reply-counts.js";
import { listTeamChecks } from "../../../db/team-checks.js";
import type { Library } from "../../docs/library.js";
import { maySee } from "../../engine/doc-meta.js";
import { DAY_MS } from "../../engine/units.js";
import type { DocReader } from "../ports.js";
import type { ReplyDeps, Statistics, Viewer } from "./types.js";

/** Fewer reviews than this give a rate that means nothing. */
const LEAST_REVIEWS = 3;
const OVERRIDES_SHOWN = 5;

export async function checksVisibleTo(
  viewer: Pick<Viewer, "workspace" | "groups">,
  days: number,
  docs: DocReader,
  { db, now }: Pick<ReplyDeps, "db" | "now">,
): Promise<FigureFilter> {
  const since = new Date(now().getTime() - days * DAY_MS);
  return visibleChecks(db, viewer, since, await docs.open(viewer.workspace));
}

/** The checks that drew on no doc that is hidden from these groups. */
export async function visibleChecks(
  db: Db,
  viewer: Pick<Viewer, "workspace" | "groups">,
  since: Date,
  library: Library,
): Promise<FigureFilter> {
  const everything = { workspace: viewer.workspace, since, hiddenPaths: [], hiddenAudiences: [] };
  const cited = await citedDocs(db, everything);
  const isHidden = (audience: string[]): boolean => !maySee(viewer.groups, { audience });
  const audiences = new Map(cited.map(({ audience }) => [JSON.stringify(audience), audience]));
  return {
    ...everything,
    hiddenPaths: cited.map(({ path }) => path).filter((path) => isHidden(library.audienceOf(path))),
    hiddenAudiences: [...audiences.values()].filter(isHidden),
  };
}

export async function statistics(viewer: Viewer, days: number, deps: ReplyDeps): Promise<Statistics> {
  const { db } = deps;
  const scope = await checksVisibleTo(viewer, days, deps.docStore, deps);
  const { checkedBefore, checkedAfter, stopped, caughtAfter, sentAnyway, reviews, falseAlarms } = sumOf(
    await countByAgentAndWeek(db, scope),
  );
  const agent = viewer.isAdmin ? undefined : viewer.id;
  const overrides = await listTeamChecks(
    db,
    { ...scope, agent },
    { only: "sentAnyway", limit: OVERRIDES_SHOWN },
  );
  return {
    days,
    checked: checkedBefore + checkedAfter,
    stopped,
    caughtAfter,
    overrideCount: sentAnyway,
    overrides: overrides.map(({ id, at, overrideReason }) => ({
      checkId: id,
      at,
      reason: overrideReason ?? "",
    })),
    falseAlarms: { rate: reviews >= LEAST_REVIEWS ? falseAlarms / reviews : null, reviews },
    holdsByDoc: await holdsByDoc(db, scope),
    unanswered: await commonestGaps(db, scope),
  };
}
