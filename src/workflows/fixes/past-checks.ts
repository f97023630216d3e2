import { countReplies } from "../../../db/fixes.js";
import type { Doc } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import { pathsQuotedIn } from "../../engine/answers-given.js";
import type { ClaimResult } from "../../engine/result.js";
import type { QuotedStatement } from "../check/propose-fix/statements.js";
import { isNarrower } from "../check/propose-fix/validate.js";
import type { StoredCheck } from "../replies/types.js";
import { type FixDeps, recentSince } from "./dependencies.js";

/**
 * False for a check that drew on a doc that not every reader of `doc` may see, or that is gone:
 * even a count would tell them of it.
 */
export function isFitToShow(quotedPaths: string[], doc: Doc, library: Library): boolean {
  return quotedPaths.every((path) => {
    const audience = library.get(path, "all")?.meta.audience;
    return audience && !isNarrower({ audience }, doc.meta);
  });
}

/** Newest first. */
export async function recentChecks(workspace: string, path: string, deps: FixDeps): Promise<StoredCheck[]> {
  const library = await deps.docs.open(workspace);
  const doc = library.get(path, "all");
  const since = recentSince(deps.now());
  if (!doc) return [];
  const checks = await deps.replies.checksCiting(workspace, path, { since });
  return checks.filter(({ record }) => isFitToShow(pathsQuotedIn(record), doc, library));
}

/** Recent replies that were stopped for giving this statement's answer; or, of several, any one's. */
export async function countMisled(
  workspace: string,
  statements: QuotedStatement[],
  deps: FixDeps,
): Promise<number> {
  const ids: string[] = [];
  for (const { path, quote } of statements) {
    const followed = ({ verdict, others }: ClaimResult): boolean =>
      (verdict === "HOLD" || verdict === "ESCALATE") &&
      others.some(
        (other) =>
          other.saysTheSame &&
          other.path === path &&
          other.outcome !== "dependsOnFact" &&
          other.outcome !== "outOfScope" &&
          (other.quote.includes(quote) || quote.includes(other.quote)),
      );
    const checks = await recentChecks(workspace, path, deps);
    ids.push(...checks.filter(({ record }) => record.result.claims.some(followed)).map(({ id }) => id));
  }
  return countReplies(deps.db, workspace, ids);
}
