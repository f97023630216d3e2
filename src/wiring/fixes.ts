import type { CheckKey } from "../../db/checks.js";
import { type AdditionContext, withdrawExposedAdditions } from "../../handlers/additions/cards.js";
import { postDigest } from "../../handlers/digest.js";
import { auditInSlack, listenForAudits } from "../../handlers/fixes/audit.js";
import { showCard, tellAgent } from "../../handlers/fixes/cards.js";
import type { FixContext } from "../../handlers/fixes/clicks.js";
import { announceOldAnswer, listenForOldAnswers } from "../../handlers/fixes/old-answers.js";
import { listenForReviews } from "../../handlers/fixes/review.js";
import { listenForOutsiders, withdrawExposed } from "../../handlers/fixes/withdrawing.js";
import type { Core } from "../server/core.js";
import { AUDIT_JOB, type AuditKey } from "../workflows/audit/in-slack.js";
import { DIGEST_JOB } from "../workflows/digest/digest.js";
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
import { followOwnersPick } from "../workflows/fixes/owners-pick.js";
import { type Requested, requestFix } from "../workflows/fixes/request.js";
import { fixesWaitingFor } from "../workflows/fixes/view.js";
import type { Person } from "../workflows/ports.js";
import { SIDE_JOB } from "../workflows/replies/owner-answer.js";
import { type Additions, wireAdditions } from "./additions.js";
import type { WiredDocs } from "./docs.js";

export interface Fixes {
  /** "Fix the doc", by any way in. Rejects with InputError or RateLimited. */
  request(person: Person, check: string): Promise<Requested>;
  additions: Additions;
  waitingFor(person: Person): Promise<WaitingFix[]>;
  /** App Home is wired later, and says here how to redraw it. */
  redrawHomeWith(showHome: FixContext["showHome"]): void;
}

const AUDIT_SECONDS = 12 * 60 * 60;

export function wireFixes(
  core: Core,
  needs: Pick<FixDeps, "allowance" | "replies"> & { docs: WiredDocs },
): Fixes {
  const { db, log, jobs, admins, directory, bolt, settings } = core;
  const side: AdditionContext = {
    ...needs,
    docStore: needs.docs.deps,
    db,
    log,
    jobs,
    vault: core.vault,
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
  jobs.work<CheckKey>(SIDE_JOB, (key) => followOwnersPick(key, side), { concurrency: 1 });
  const withdraw = async (workspace: string): Promise<void> => {
    await withdrawExposed(workspace, side);
    await withdrawExposedAdditions(workspace, side);
  };
  needs.docs.onNewVersion("fixes", async (version) => {
    await followNewVersion(version, side);
    await noteNewVersion(version, side);
  });
  needs.docs.onNewAudience("fixes", async (workspace) => {
    await withdraw(workspace);
    await closeLapsed(workspace, side);
  });
  jobs.work<{ workspace: string }>(WITHDRAW_JOB, ({ workspace }) => withdraw(workspace), {
    concurrency: 1,
  });
  // Slack sends no event for an invitation to share a channel, and others can be missed.
  jobs.every("fixes.upkeep", "23 * * * *", async () => {
    if (core.homeWorkspace) await requestWithdrawal(core.homeWorkspace, side);
  });
  // Daily, so that a Monday on which the bot was down is made up for.
  jobs.every(DIGEST_JOB, "0 8 * * *", async () => {
    if (settings.fixes.digest && core.homeWorkspace) await postDigest(core.homeWorkspace, side);
  });

  return {
    request: (person, check) => requestFix(person, check, side),
    additions: wireAdditions(side),
    waitingFor: (person) => fixesWaitingFor(person, side),
    redrawHomeWith(showHome) {
      side.showHome = showHome;
    },
  };
}
