import { findApproval } from "../../../db/approvals.js";
import { type CheckRow, citationsOf, findCheck, listChecks, listChecksCiting } from "../../../db/checks.js";
import { storable } from "../../../db/storable.js";
import type { Library } from "../../docs/library.js";
import { reveal } from "../check/check.js";
import type { Asker } from "../ports.js";
import { maySeeCited, quotesIn } from "./citations.js";
import { passageStates } from "./passage-states.js";
import { answerOf, privateOf, recordOf } from "./stored-check.js";
import type {
  CheckSummary,
  HistoryQuery,
  OpenedCheck,
  Period,
  ReplyDeps,
  StoredCheck,
  Viewer,
} from "./types.js";

const MOST_CITING = 500;

export async function maySeeEvidence(
  viewer: Asker,
  row: CheckRow,
  library: Library,
  { db }: ReplyDeps,
): Promise<boolean> {
  return (await citationsOf(db, row)).every((cited) => maySeeCited(viewer, cited, library));
}

export async function openCheck(
  viewer: Viewer,
  id: string,
  deps: ReplyDeps,
): Promise<OpenedCheck | undefined> {
  const row = await findCheck(deps.db, { workspace: viewer.workspace, id: storable(id) });
  const mine = row?.asker === viewer.id;
  if (!row || !(mine || viewer.isAdmin)) return undefined;
  const library = await deps.docStore.open(viewer.workspace);
  const isVisible = await maySeeEvidence(viewer, row, library, deps);
  if (!mine && !isVisible) return undefined;
  const approval = await findApproval(deps.db, row);
  const record = isVisible ? recordOf(row) : undefined;
  const quotes = isVisible && row.record ? quotesIn(row.record) : [];
  const whole = mine ? privateOf(row, deps) : undefined;
  return {
    ...summaryOf(row),
    text: whole?.typed.draft ?? row.text,
    asker: row.asker,
    mine,
    place: row.place,
    ticket: row.ticket,
    record,
    result: record && reveal(record.result, whole?.secrets ?? {}),
    answer: isVisible ? answerOf(row) : undefined,
    overrideReason: approval?.overrideReason ?? undefined,
    passageState: await passageStates(deps.db, row.workspace, quotes, library),
  };
}

export async function recentChecks(
  asker: Asker,
  { search = "", limit = 10, offset = 0 }: HistoryQuery,
  { db }: ReplyDeps,
): Promise<CheckSummary[]> {
  const words = storable(search).split(/\s+/).filter(Boolean).slice(0, 20);
  return (await listChecks(db, asker, { words, limit, offset })).map(summaryOf);
}

export async function* checksCiting(
  workspace: string,
  path: string,
  { since, limit = MOST_CITING, verdicts }: Period,
  { db }: ReplyDeps,
): AsyncGenerator<StoredCheck> {
  for await (const row of listChecksCiting(db, { workspace, path, since, limit, verdicts })) {
    const record = recordOf(row);
    if (record) yield { id: row.id, asker: row.asker, at: row.createdAt, record };
  }
}

function summaryOf(
  row: Pick<CheckRow, "id" | "createdAt" | "kind" | "verdict" | "text" | "state">,
): CheckSummary {
  const { id, createdAt, kind, verdict, text, state } = row;
  const isPastApproval = state === "sending" || state === "finished";
  return { id, at: createdAt, kind, verdict, text, state: isPastApproval ? "approved" : state };
}
