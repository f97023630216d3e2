import { auditForm, auditMessage } from "../../blocks/fixes/audit.js";
import { requestedNotice } from "../../blocks/fixes/fix-messages.js";
import { ACTION, FORM } from "../../blocks/fixes/ids.js";
import { modal, section } from "../../blocks/text.js";
import {
  type AuditKey,
  planFor,
  reportFor,
  runAudit,
  type ShowAudit,
  settleContradiction,
  startAudit,
} from "../../src/workflows/audit/in-slack.js";
import { answer, type FixContext, onClick, personOf, showModal, troubleWords } from "./clicks.js";
import { post, update } from "./posting.js";

export function listenForAudits(side: FixContext): void {
  onClick(side, ACTION.audit, (click) =>
    showModal(side, click, async (person) => auditForm(await planFor(person, side))),
  );

  side.bolt.view(FORM.audit, async ({ ack, body, client, context }) => {
    const words = await personOf(side, { client, context, user: body.user.id })
      .then((person) => startAudit(person, side))
      .then(() => "🔎 The audit has started. Follow it in your messages from SureSend.")
      .catch((error) => troubleWords(side, error));
    await ack({ response_action: "update", view: modal("Audit the docs", [section(words)]) });
  });

  onClick(side, ACTION.auditPage, (click) =>
    answer(side, click, async (person) => {
      const message = auditMessage(await reportFor(person, click.value, side), side.hasModel, click.index);
      const { channel_id: channel, message_ts: ts } = click.body.container;
      await update(side, person.workspace, { channel, ts }, message);
      return undefined;
    }),
  );

  onClick(side, ACTION.auditFix, (click) =>
    answer(side, click, async (person) =>
      requestedNotice(await settleContradiction(person, click.value, click.index, side)),
    ),
  );
}

export function auditInSlack(key: AuditKey, signal: AbortSignal, side: FixContext): Promise<void> {
  const show: ShowAudit = async (news, card) => {
    const message = auditMessage(news, side.hasModel);
    return card && (await update(side, key.workspace, card, message))
      ? card
      : post(side, key.workspace, key.admin, message);
  };
  return runAudit(key, show, signal, side);
}
