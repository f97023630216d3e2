import { setTimeout as pause } from "node:timers/promises";
import { endSend, findApproval, insertSend, lastSend, type SendRow } from "../../../db/approvals.js";
import { moveCheck } from "../../../db/checks.js";
import { ConnectorError, type SendOutcome, type TicketReply } from "../../connectors/connector.js";
import { InputError } from "../../engine/input-error.js";
import type { CheckRecord } from "../check/types.js";
import { type Click, recheckNow, stopAsWorse } from "./approve.js";
import { currentScreen, textOf } from "./current-check.js";
import type { Messenger } from "./request.js";
import { type Destination, refuse, type Screen } from "./screen.js";
import { maskForHistory } from "./stored-check.js";
import { type OpenTicket, reopenTicket } from "./ticket.js";
import type { ReplyDeps, SlackThread } from "./types.js";

/** Later than this, the conversation may have moved on, so the agent decides again. */
const MOST_WAIT = 120_000;
const RECORDING_TRIES = 30;

const TOO_LATE: SendOutcome = {
  state: "failed",
  cause: "It waited more than two minutes, so it was held back.",
};
const CUT_OFF: SendOutcome = { state: "unknown", cause: "SureSend was interrupted while sending it." };

/** Sends an approved reply, once. The attempt is recorded before it is made. */
export async function send(
  click: Click,
  { destination, attempt }: { destination: Destination; attempt: number },
  messenger: Messenger,
  deps: ReplyDeps,
): Promise<Screen | undefined> {
  const { asker, live, request } = click;
  const { row } = live;
  const show = (): Promise<Screen | undefined> => currentScreen(asker, row.id, deps);
  const approval = await findApproval(deps.db, row);
  if (!approval || !(destination === "slack" ? row.place : row.ticket)) return refuse("notAllowed");
  const text = textOf(live, approval.which);

  const last = await lastSend(deps.db, row);
  if (last?.request === request && last.state === "sending") {
    await settle(last, await lookForIt(click, last, text, deps), deps);
    return show();
  }
  const next = last ? last.state === "failed" && last.attempt + 1 : 0;
  if (attempt !== next) return show();

  const again = await recheckNow(click, approval.record as CheckRecord, "draft", deps);
  if (again.isWorse) return stopAsWorse(click, again, { step: "send", which: approval.which }, deps);

  const opened = await ticketOf(click, deps);
  const newest = opened && "ticket" in opened ? opened.ticket.lastCustomerMessage : undefined;
  if (newest && newest.id !== row.ticket?.lastMessage) {
    const screen = await show();
    const trouble = { state: "customerWrote", message: newest.text } as const;
    return screen?.kind === "approved" ? { ...screen, trouble } : screen;
  }

  const { name: author } = await deps.directory.person(asker.workspace, asker.id);
  const recorded: SendRow = {
    workspace: row.workspace,
    checkId: row.id,
    attempt,
    request,
    destination,
    state: "sending",
    cause: null,
    createdAt: deps.now(),
  };
  const isOurs = await deps.db.transaction(async (tx) => {
    if (!(await moveCheck(tx, row, ["approved"], "sending"))) return false;
    if (await insertSend(tx, recorded)) return true;
    // Another click made this attempt while the text was being rechecked.
    await moveCheck(tx, row, ["sending"], "approved");
    return false;
  });
  if (!isOurs) return show();

  const until = new Date(click.at.getTime() + MOST_WAIT);
  const deliver = async (): Promise<SendOutcome> => {
    if (deps.now() > until) return TOO_LATE;
    if (!opened) return messenger.post(row.workspace, row.place as SlackThread, { text, author, until });
    return "ticket" in opened ? opened.helpdesk.send(ticketReply(opened, recorded, text)) : opened;
  };
  await settle(recorded, await deliver(), deps);
  return show();
}

/** The check's ticket if it has one, or the failure to read it. */
async function ticketOf(
  { asker, live }: Click,
  deps: ReplyDeps,
): Promise<OpenTicket | SendOutcome | undefined> {
  if (!live.row.ticket) return undefined;
  try {
    return await reopenTicket(asker, live.row.ticket, deps);
  } catch (error) {
    if (!(error instanceof InputError || error instanceof ConnectorError)) throw error;
    return { state: "failed", cause: error.message };
  }
}

function ticketReply({ ticket, agent }: OpenTicket, attempt: SendRow, text: string): TicketReply {
  if (!agent) throw new Error("Only a person can send a reply.");
  return {
    ticket: ticket.id,
    agent,
    text,
    visibility: attempt.destination === "public" ? "public" : "note",
    attempt: `${attempt.checkId}-${attempt.attempt}`,
    since: attempt.createdAt,
  };
}

/** After a crash in mid-send. A help desk can be asked; the bot does not read Slack's history. */
async function lookForIt(
  click: Click,
  attempt: SendRow,
  text: string,
  deps: ReplyDeps,
): Promise<SendOutcome> {
  const opened = await ticketOf(click, deps);
  if (!opened || !("ticket" in opened)) return CUT_OFF;
  const arrived = await opened.helpdesk.arrived(ticketReply(opened, attempt, text)).catch(() => false);
  return arrived ? { state: "sent" } : CUT_OFF;
}

/** Only this process knows how the send ended, so it outwaits a database restart to say so. */
async function settle(attempt: SendRow, delivery: SendOutcome, { db, log }: ReplyDeps): Promise<void> {
  const { workspace, checkId, destination } = attempt;
  const { state } = delivery;
  const cause = state === "sent" ? null : maskForHistory(delivery.cause);
  log.info({ workspace, check: checkId, destination, state }, "send ended");
  for (let tries = 1; ; tries++) {
    try {
      return await db.transaction(async (tx) => {
        await moveCheck(
          tx,
          { workspace, id: checkId },
          ["sending", "approved"],
          state === "sent" ? "finished" : "approved",
        );
        await endSend(tx, { ...attempt, state, cause });
      });
    } catch (error) {
      if (tries === RECORDING_TRIES) throw error;
      await pause(1000);
    }
  }
}
