import {
  citedDocs,
  commonestGaps,
  countReplies,
  holdsByDoc,
  newestOverrides,
} from "../../../db/check-figures.js";
import { DAY_MS } from "../../engine/units.js";
import { maySeeCited } from "./citations.js";
import type { ReplyDeps, Statistics, Viewer } from "./types.js";

/** Fewer reviews than this give a rate that means nothing. */
const LEAST_REVIEWS = 3;

export async function statistics(viewer: Viewer, days: number, deps: ReplyDeps): Promise<Statistics> {
  const { db } = deps;
  const library = await deps.docStore.open(viewer.workspace);
  const since = new Date(deps.now().getTime() - days * DAY_MS);
  const everything = { workspace: viewer.workspace, since, hiddenPaths: [] };
  const hidden = (await citedDocs(db, everything)).filter((cited) => !maySeeCited(viewer, cited, library));
  const scope = { ...everything, hiddenPaths: hidden.map(({ path }) => path) };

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
