import { auditInSlack, listenForAudits } from "../../handlers/fixes/audit.js";
import { showCard, tellAgent } from "../../handlers/fixes/cards.js";
import type { FixContext } from "../../handlers/fixes/clicks.js";
import { announceOldAnswer, listenForOldAnswers } from "../../handlers/fixes/old-answers.js";
import { listenForReviews } from "../../handlers/fixes/review.js";
import { listenForOutsiders, withdrawExposed } from "../../handlers/fixes/withdrawing.js";
import type { Core } from "../server/core.js";
import { AUDIT_JOB, type AuditKey } from "../workflows/audit/in-slack.js";
import type { WaitingFix } from "../workflows/doc-store/home.js";
import { finishWriting } from "../workflows/fixes/decide.js";
import {
  CARD_JOB,
  type CardJob,
  type FixDeps,
  type FixKey,
  TELL_JOB,
  type TellJob,
  WRITE_JOB,
} from "../workflows/fixes/dependencies.js";
import { requestWithdrawal, WITHDRAW_JOB } from "../workflows/fixes/exposure.js";
import { closeLapsed, followNewVersion } from "../workflows/fixes/follow-docs.js";
import { NOTICE_JOB, noteNewVersion, type VersionPair } from "../workflows/fixes/old-answer.js";
import { fixesWaitingFor } from "../workflows/fixes/view.js";
import type { Person } from "../workflows/ports.js";

export interface Fixes {
  waitingFor(person: Person): Promise<WaitingFix[]>;
  /** App Home is wired later, and says here how to redraw it. */
  redrawHomeWith(showHome: FixContext["showHome"]): void;
}

const AUDIT_SECONDS = 12 * 60 * 60;

export function wireFixes(core: Core, needs: Pick<FixDeps, "allowance" | "docs" | "replies">): Fixes {
  const { db, log, jobs, admins, directory, bolt, settings } = core;
  const side: FixContext = {
    ...needs,
    db,
    log,
    jobs,
    admins,
    directory,
    bolt,
    hasModel: settings.models.providers.length > 0,
    reviewChannel: (workspace) =>
      workspace === core.homeWorkspace ? settings.fixes.reviewChannel : undefined,
    once: (workspace, key, options) => core.once(workspace, key, options),
    now: () => core.now(),
    slackFor: (workspace) => core.slackFor(workspace),
    workspaceOf: (context) => core.workspaceOf(context),
    showHome: async () => {},
  };
  listenForReviews(side);
  listenForOldAnswers(side);
  listenForAudits(side);
  listenForOutsiders(side);

  // One at a time, so that a card's updates arrive in order.
  jobs.work<CardJob>(CARD_JOB, (job) => showCard(job, side), { concurrency: 1 });
  jobs.work<TellJob>(TELL_JOB, (job) => tellAgent(job, side), { concurrency: 1 });
  jobs.work<FixKey>(WRITE_JOB, (key) => finishWriting(key, side), { concurrency: 1 });
  jobs.work<VersionPair>(NOTICE_JOB, (pair) => announceOldAnswer(pair, side), { concurrency: 1 });
  jobs.work<AuditKey>(
    AUDIT_JOB,
    (key, overdue) => auditInSlack(key, AbortSignal.any([core.stopping, overdue]), side),
    {
      concurrency: 2,
      expireSeconds: AUDIT_SECONDS,
    },
  );
  needs.docs.onNewVersion("fixes", async (version) => {
    await followNewVersion(version, side);
    await noteNewVersion(version, side);
  });
  needs.docs.onNewAudience("fixes", async (workspace) => {
    await withdrawExposed(workspace, side);
    await closeLapsed(workspace, side);
  });
  jobs.work<{ workspace: string }>(WITHDRAW_JOB, ({ workspace }) => withdrawExposed(workspace, side), {
    concurrency: 1,
  });
  // Slack sends no event for an invitation to share a channel, and others can be missed.
  jobs.every("fixes.upkeep", "23 * * * *", async () => {
    if (core.homeWorkspace) await requestWithdrawal(core.homeWorkspace, side);
  });

  return {
    waitingFor: (person) => fixesWaitingFor(person, side),
    redrawHomeWith(showHome) {
      side.showHome = showHome;
    },
  };
}
