import { randomUUID } from "node:crypto";
import { deleteChecksBefore, erasePrivateDetailsBefore } from "../../../db/checks.js";
import { deleteRequestsBefore } from "../../../db/requests.js";
import { DAY_MS } from "../../engine/units.js";
import { askOwner } from "./ask-owner.js";
import { findOwn } from "./current-check.js";
import { checksCiting, openCheck, recentChecks } from "./history.js";
import { runCheck, runQuestion } from "./run-check.js";
import { statistics } from "./statistics.js";
import { CHECK_LIFE } from "./stored-check.js";
import type { Replies, ReplyDeps } from "./types.js";

export function makeReplies(deps: ReplyDeps): Replies {
  return {
    async check(asker, input) {
      const { row, result, record } = await runCheck(asker, input, { id: randomUUID() }, deps);
      return { id: row.id, result, record };
    },
    async checkOwn(asker, input, earlier) {
      const replaces = earlier ? await findOwn(asker, earlier, deps) : undefined;
      return runCheck(asker, input, { id: randomUUID(), keepPrivate: true, replaces }, deps);
    },
    isTicket: (workspace, link) =>
      deps.helpdesksOf(workspace).some((helpdesk) => helpdesk.ticketIn(link) !== undefined),
    ask: (asker, question) => runQuestion(asker, question, randomUUID(), deps),
    askOwner: (asker, id) => askOwner(asker, id, randomUUID(), deps),
    open: (viewer, id) => openCheck(viewer, id, deps),
    recent: (asker, listing = {}) => recentChecks(asker, listing, deps),
    statistics: (viewer, days = 30) => statistics(viewer, days, deps),
    checksCiting: (workspace, path, period) => checksCiting(workspace, path, period, deps),
  };
}

/** Erases the private details of expired checks, and deletes the history that is past keeping. */
export async function deleteExpired(retentionDays: number, { db, now }: ReplyDeps): Promise<void> {
  const ago = (span: number): Date => new Date(now().getTime() - span);
  await erasePrivateDetailsBefore(db, ago(CHECK_LIFE));
  await deleteRequestsBefore(db, ago(CHECK_LIFE));
  await deleteChecksBefore(db, ago(retentionDays * DAY_MS));
}
