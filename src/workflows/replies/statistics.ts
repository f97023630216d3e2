import {
  citedDocs,
  commonestGaps,
  countReplies,
  type FigureFilter,
  holdsByDoc,
  newestOverrides,
} from "../../../db/check-figures.js";
import { maySee } from "../../engine/doc-meta.js";
import { DAY_MS } from "../../engine/units.js";
import type { DocReader } from "../ports.js";
import type { ReplyDeps, Statistics, Viewer } from "./types.js";

/** Fewer reviews than this give a rate that means nothing. */
const LEAST_REVIEWS = 3;

/** The recent checks that drew on no doc that is hidden from these groups. */
export async function checksVisibleTo(
  viewer: Pick<Viewer, "workspace" | "groups">,
  days: number,
  docs: DocReader,
  { db, now }: Pick<ReplyDeps, "db" | "now">,
): Promise<FigureFilter> {
  const library = await docs.open(viewer.workspace);
  const since = new Date(now().getTime() - days * DAY_MS);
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
  const { checked, stopped, overrides, reviews, falseAlarms } = await countReplies(db, scope);
  return {
    days,
    checked,
    stopped,
    overrideCount: overrides,
    overrides: await newestOverrides(db, scope, viewer.isAdmin ? undefined : viewer.id),
    falseAlarms: { rate: reviews >= LEAST_REVIEWS ? falseAlarms / reviews : null, reviews },
    holdsByDoc: await holdsByDoc(db, scope),
    unanswered: await commonestGaps(db, scope),
  };
}
