import { type CheckRow, insertCheck, moveCheck } from "../../../db/checks.js";
import type { Db } from "../../../db/database.js";
import type { Library } from "../../docs/library.js";
import type { DocsAnswer } from "../../engine/result.js";
import type { CheckRecord } from "../check-types.js";
import type { DeskParts, Place, TicketRef } from "../desk-types.js";
import type { Asker } from "../ports.js";
import { citationsIn, unansweredIn, unreadableIn } from "./cited.js";
import { type Private, storable } from "./stored.js";

export interface NewCheck {
  id: string;
  asker: Asker;
  /** Masked. */
  text: string;
  /** Missing when it could not be checked. */
  found?: { kept: CheckRecord | DocsAnswer; library: Library };
  place?: Place | null;
  ticket?: TicketRef | null;
  /** Only for a reply that can still be approved or edited. */
  private?: Private;
  /** The earlier check of the same reply. */
  replaces?: CheckRow;
}

/** Stores a check and closes the one that it replaces. */
export async function keepCheck(check: NewCheck, parts: DeskParts, tx?: Db): Promise<CheckRow> {
  const { id, asker, found, replaces } = check;
  const isQuestion = found !== undefined && "findings" in found.kept;
  const outcome = found && ("result" in found.kept ? found.kept.result : found.kept);
  const row: CheckRow = {
    id,
    workspace: asker.workspace,
    asker: asker.id,
    via: asker.via,
    kind: isQuestion ? "question" : "reply",
    firstId: replaces?.firstId ?? id,
    state: "open",
    text: storable(check.text),
    verdict: outcome?.verdict ?? "UNAVAILABLE",
    record: found?.kept ?? null,
    place: check.place ?? null,
    ticket: check.ticket ?? null,
    sealed: check.private ? parts.vault.seal(JSON.stringify(check.private)) : null,
    feedback: null,
    createdAt: parts.now(),
  };
  const unreadable = found && unreadableIn(found.kept, row.text, asker, found.library);
  const cited = found ? citationsIn(row, found.kept, found.library, unreadable) : [];
  const isGap = isQuestion && outcome?.reason === "UNSUPPORTED";
  const gaps = isGap ? [row.text] : outcome ? unansweredIn(outcome) : [];
  const store = async (db: Db): Promise<void> => {
    if (replaces) await moveCheck(db, replaces, ["open", "approved"], "replaced");
    await insertCheck(db, row, cited, gaps);
  };
  await (tx ? store(tx) : parts.db.transaction(store));
  parts.tally(row);
  parts.log.info(
    { workspace: row.workspace, check: id, via: row.via, verdict: row.verdict, length: row.text.length },
    "checked",
  );
  return row;
}
