import { randomUUID } from "node:crypto";
import { deleteChecksBefore, unsealChecksBefore } from "../../../db/checks.js";
import { deleteErrandsBefore } from "../../../db/errands.js";
import type { Desk, DeskParts } from "../desk-types.js";
import { approvalsCiting, checksCiting, openCheck, recentChecks } from "./history.js";
import { runCheck, runQuestion } from "./run-check.js";
import { statistics } from "./statistics.js";
import { CHECK_LIFE, DAY } from "./stored.js";

export function makeDesk(parts: DeskParts): Desk {
  return {
    async check(asker, input) {
      const { row, result, record } = await runCheck(asker, input, { id: randomUUID() }, parts);
      return { id: row.id, result, record };
    },
    ask: (asker, question) => runQuestion(asker, question, randomUUID(), parts),
    open: (viewer, id) => openCheck(viewer, id, parts),
    recent: (asker, listing = {}) => recentChecks(asker, listing, parts),
    statistics: (viewer, days = 30) => statistics(viewer, days, parts),
    checksCiting: (workspace, path, period) => checksCiting(workspace, path, period, parts),
    approvalsCiting: (workspace, path, period) => approvalsCiting(workspace, path, period, parts),
  };
}

/** Erases the private details of expired checks, and deletes the history that is past keeping. */
export async function tidyDesk(retentionDays: number, { db, now }: DeskParts): Promise<void> {
  const ago = (span: number): Date => new Date(now().getTime() - span);
  await unsealChecksBefore(db, ago(CHECK_LIFE));
  await deleteErrandsBefore(db, ago(CHECK_LIFE));
  await deleteChecksBefore(db, ago(retentionDays * DAY));
}
