import {
  type BudgetKey,
  chargeCall,
  correctCharge,
  countRequest,
  deleteEndedWindows,
  deleteSpendBefore,
  spendOn,
} from "../../db/allowance.js";
import type { Db } from "../../db/database.js";
import { deleteAnswersBefore, saveAnswer, savedAnswers } from "../../db/model-cache.js";
import { DAY_MS } from "../engine/units.js";
import { type Account, type CallReport, OverBudget } from "../readers/providers/account.js";
import type { Allowance, Asker, Log } from "./ports.js";

const WARNING_PERCENT = 80;
const LIMITED = "checks are limited";
const BUDGETS: Record<Asker["via"], { whose: string; setting: string; effect: string }> = {
  slack: { whose: "this workspace", setting: "SURESEND_DAILY_TOKENS", effect: LIMITED },
  api: { whose: "API clients", setting: "SURESEND_API_DAILY_TOKENS", effect: LIMITED },
  watch: { whose: "watching", setting: "SURESEND_WATCH_DAILY_TOKENS", effect: "sent replies go unchecked" },
};

export interface AllowanceDeps {
  db: Db;
  log: Log;
  now(): Date;
  checksPerMinute: number;
  dailyTokens: Record<Asker["via"], number>;
  report(workspace: string, call: CallReport): void;
  /** Once for a topic, without keeping the check waiting. */
  tellAdmins(workspace: string, topic: string, text: string): void;
}

/** The UTC day's model use, by people in Slack, by API clients and by watching. */
export type Usage = Record<Asker["via"], { tokens: number; calls: number; budget: number }>;

export async function takeTurn(deps: AllowanceDeps, asker: Asker): ReturnType<Allowance["take"]> {
  const { requests, endsAt } = await countRequest(deps.db, asker.workspace, asker.id, deps.now());
  return requests <= deps.checksPerMinute ? { ok: true } : { ok: false, retryAt: endsAt };
}

/** The workspace's cache, and the budget for the asker's way in. */
export function accountOf(deps: AllowanceDeps, { workspace, via }: Asker): Account {
  const { db, log, now, dailyTokens } = deps;
  // An answer that was paid for is not thrown away because the database faltered.
  const orElse = <T>(work: Promise<T>, fallback: T, message: string): Promise<T> =>
    work.catch((error: unknown) => {
      log.warn({ workspace, error }, message);
      return fallback;
    });

  return {
    scope: workspace,
    recall: (keys) => orElse(savedAnswers(db, workspace, keys), new Map(), "Could not read the model cache"),
    remember: (key, { name: provider, model }, answer) => {
      const saving = saveAnswer(db, { workspace, key, provider, model, answer, createdAt: now() });
      return orElse(saving, answer, "Could not write to the model cache");
    },
    charge: async (estimate) => {
      const budget = { workspace, via, day: dayOf(now()) };
      if (!(await chargeCall(db, budget, estimate, dailyTokens[via]))) {
        throw new OverBudget(budgetNotice(via, dailyTokens[via]));
      }
      return async (spent) => {
        const correcting = correctCharge(db, budget, spent - estimate);
        warnIfLow(deps, budget, await orElse(correcting, 0, "A model call stays at its estimate"));
      };
    },
    report: (call) => deps.report(workspace, call),
  };
}

export async function usageToday({ db, now, dailyTokens }: AllowanceDeps, workspace: string): Promise<Usage> {
  const rows = await spendOn(db, workspace, dayOf(now()));
  const useBy = (via: Asker["via"]): Usage["api"] => {
    const { tokens = 0, calls = 0 } = rows.find((row) => row.via === via) ?? {};
    return { tokens, calls, budget: dailyTokens[via] };
  };
  return { slack: useBy("slack"), api: useBy("api"), watch: useBy("watch") };
}

/** A model's answer repeats words of the reply, so it is kept no longer than the history. */
export async function forgetOldUse({ db, now }: AllowanceDeps, retentionDays: number): Promise<void> {
  const oldest = new Date(Math.max(0, now().getTime() - retentionDays * DAY_MS));
  await deleteAnswersBefore(db, oldest);
  await deleteSpendBefore(db, dayOf(oldest));
  await deleteEndedWindows(db, now());
}

function warnIfLow(
  { dailyTokens, tellAdmins }: AllowanceDeps,
  { workspace, via, day }: BudgetKey,
  used: number,
): void {
  const limit = dailyTokens[via];
  if (used * 100 < limit * WARNING_PERCENT) return;
  const { whose, setting, effect } = BUDGETS[via];
  const isSpent = used >= limit;
  const news = isSpent
    ? `${budgetNotice(via, limit)} Until then, ${effect}${effect === LIMITED ? " and no reply gets Good to send" : ""}.`
    : `${WARNING_PERCENT}% of today's model budget for ${whose} is used. Once it runs out, ${effect} until midnight UTC.`;
  const advice = `To allow more than ${limit.toLocaleString("en")} tokens a day, raise ${setting} and restart SureSend.`;
  tellAdmins(workspace, `budget:${via}:${day}:${limit}:${isSpent ? "spent" : "low"}`, `${news} ${advice}`);
}

function budgetNotice(via: Asker["via"], limit: number): string {
  const { whose } = BUDGETS[via];
  if (limit === 0) return `The model budget for ${whose} is set to zero.`;
  return `Today's model budget for ${whose} is spent. It starts again at midnight UTC.`;
}

function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** Counts one request, and rejects past the limit. Whatever may call a model counts as a check does. */
export async function countAgainstLimit(asker: Asker, allowance: Allowance): Promise<void> {
  const turn = await allowance.take(asker);
  if (!turn.ok) throw new RateLimited(turn.retryAt);
}

export class RateLimited extends Error {
  override name = "RateLimited";

  constructor(readonly retryAt: Date) {
    super(`Too many checks in a short time. Try again at ${retryAt.toISOString()}.`);
  }
}
