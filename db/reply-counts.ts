import { and, eq, type SQL, sql } from "drizzle-orm";
import { type FigureFilter, WATCHED_AUTHOR, within } from "./check-figures.js";
import { type Db, rowsOf } from "./database.js";
import { approvals, checks, sends } from "./schema/replies.js";

/** Each counts a reply once, however often it was edited, but for the last two: each flag can be reviewed. */
export interface ReplyCounts {
  checkedBefore: number;
  checkedAfter: number;
  notChecked: number;
  /** Wrong, and not marked as a false alarm. */
  caught: number;
  caughtAfter: number;
  /** Caught before sending, with no override that still stands. */
  stopped: number;
  corrected: number;
  sentAnyway: number;
  reviews: number;
  falseAlarms: number;
}

export interface AgentWeek extends ReplyCounts {
  /** The date of its Monday, in UTC. */
  week: string;
  agent: string;
}

/** A reply belongs to the week in which it was sent or, if it was checked first, first checked. */
export async function countByAgentAndWeek(db: Db, scope: FigureFilter): Promise<AgentWeek[]> {
  const { since, until, agent } = scope;
  const wanted = and(
    sql`at >= ${since.toISOString()}::timestamptz`,
    until && sql`at < ${until.toISOString()}::timestamptz`,
    agent === undefined ? undefined : sql`agent = ${agent}`,
  );
  // The limit forces a look-up by key. A plain join compares every pair when the table's statistics are stale.
  const watched = sql`select * from watched_replies where workspace = ${scope.workspace} and id = first_id limit 1`;
  return rowsOf<AgentWeek>(
    await db.execute(sql`
      with histories as (
        select * from (${histories(db, scope)}) as of_checks left join lateral (${watched}) as watched on true
      ),
      replies as (${BEFORE_SENDING} union all ${AFTER_SENDING} union all ${neverChecked(scope)})
      select to_char(date_trunc('week', at at time zone 'UTC'), 'YYYY-MM-DD') as week, agent,
        count(*) filter (where is_checked and not was_sent)::int as "checkedBefore",
        count(*) filter (where is_checked and was_sent)::int as "checkedAfter",
        count(*) filter (where not is_checked)::int as "notChecked",
        count(*) filter (where is_caught)::int as caught,
        count(*) filter (where is_caught and was_sent)::int as "caughtAfter",
        count(*) filter (where is_caught and is_stopped)::int as stopped,
        count(*) filter (where is_caught and is_corrected)::int as corrected,
        count(*) filter (where is_sent_anyway)::int as "sentAnyway",
        coalesce(sum(reviews), 0)::int as reviews,
        coalesce(sum(cardinality(false_alarms)), 0)::int as "falseAlarms"
      from replies where ${wanted} group by 1, 2`),
  );
}

/** What the checks of each reply add up to. What becomes of a reply counts even after the period's end. */
function histories(db: Db, scope: FigureFilter): SQL {
  const visible = within(db, { ...scope, until: undefined, agent: undefined });
  return sql`
    select first_id, min(asker) as asker, min(created_at) as at, array_agg(id) as ids,
      bool_or(verdict <> 'UNAVAILABLE') as is_checked,
      bool_or(verdict = 'HOLD') and not bool_or(verdict = 'HOLD' and is_false_alarm) as is_held,
      bool_or(is_override and state <> 'replaced') as is_overridden,
      bool_or(is_override and state = 'finished') as is_sent_anyway,
      bool_or(state <> 'replaced' and not is_override and (
        which = 'suggestion' or (not is_held_text and (which = 'draft' or verdict = 'ALLOW'))
      )) is true as is_mended,
      bool_or(state = 'finished' and destination is distinct from 'note') as has_gone_out,
      count(feedback) as reviews,
      array_agg(id) filter (where is_false_alarm) as false_alarms
    from (
      select ${checks.id}, ${checks.firstId}, ${checks.asker}, ${checks.createdAt}, ${checks.verdict},
        ${checks.state}, ${checks.feedback}, ${approvals.which}, ${sends.destination},
        (${checks.feedback} = 'falseAlarm') is true as is_false_alarm,
        ${approvals.overrideReason} is not null as is_override,
        bool_or(${checks.verdict} = 'HOLD') over (partition by ${checks.firstId}, md5(${checks.text})) as is_held_text
      from ${checks}
      left join ${approvals} on ${eq(approvals.checkId, checks.id)}
      left join ${sends} on ${and(eq(sends.checkId, checks.id), eq(sends.state, "sent"))}
      where ${and(visible, eq(checks.kind, "reply"))}
    ) as each_check group by first_id`;
}

/** One whose first check is out of sight belongs to an earlier week, or drew on a hidden doc. */
const BEFORE_SENDING = sql`
  select asker as agent, at, false as was_sent, is_checked, is_held as is_caught,
    not is_overridden as is_stopped, is_mended and not is_overridden as is_corrected,
    is_sent_anyway, reviews, false_alarms
  from histories where sent_at is null and first_id = any(ids)`;

/** It is corrected by a follow-up that went out, or by an edit that brought no flag. */
const AFTER_SENDING = sql`
  select ${WATCHED_AUTHOR}, sent_at, true, state = 'checked',
    flagged_check_id is not null and (flagged_check_id = any(false_alarms)) is not true,
    false, has_gone_out or (state = 'checked' and flagged_check_id <> check_id),
    is_sent_anyway, reviews, false_alarms
  from histories
  where state in ('checked', 'unchecked') and check_id = any(ids)
    and (flagged_check_id is null or flagged_check_id = any(ids))`;

function neverChecked({ workspace }: FigureFilter): SQL {
  return sql`
    select ${WATCHED_AUTHOR}, sent_at, true, false, false, false, false, false, 0, null
    from watched_replies where workspace = ${workspace} and state = 'unchecked' and check_id is null`;
}

export function sumOf(parts: ReplyCounts[]): ReplyCounts {
  const sum = (name: keyof ReplyCounts): number => parts.reduce((total, part) => total + part[name], 0);
  return {
    checkedBefore: sum("checkedBefore"),
    checkedAfter: sum("checkedAfter"),
    notChecked: sum("notChecked"),
    caught: sum("caught"),
    caughtAfter: sum("caughtAfter"),
    stopped: sum("stopped"),
    corrected: sum("corrected"),
    sentAnyway: sum("sentAnyway"),
    reviews: sum("reviews"),
    falseAlarms: sum("falseAlarms"),
  };
}
