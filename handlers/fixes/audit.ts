import { auditForm, auditMessage, type ReportView } from "../../blocks/fixes/audit.js";
import { requestedNotice } from "../../blocks/fixes/fix-messages.js";
import { ACTION, FORM } from "../../blocks/fixes/ids.js";
import { modal, section } from "../../blocks/text.js";
import {
  type AuditKey,
  planFor,
  reportFor,
  runAudit,
  type ShowAudit,
  setDismissed,
  settleContradiction,
  startAudit,
} from "../../src/workflows/audit/in-slack.js";
import type { Person } from "../../src/workflows/ports.js";
import {
  answer,
  type ButtonClick,
  type FixContext,
  onClick,
  personOf,
  showModal,
  troubleWords,
} from "./clicks.js";
import { post, update } from "./posting.js";

export function listenForAudits(deps: FixContext): void {
  onClick(deps, ACTION.audit, (click) =>
    showModal(deps, click, async (person) => auditForm(await planFor(person, deps))),
  );

  deps.bolt.view(FORM.audit, async ({ ack, body, client, context }) => {
    const words = await personOf(deps, { client, context, user: body.user.id })
      .then((person) => startAudit(person, deps))
      .then(() => "🔎 The audit has started. Follow it in your messages from SureSend.")
      .catch((error) => troubleWords(deps, error));
    await ack({ response_action: "update", view: modal("Audit the docs", [section(words)]) });
  });

  async function redraw(click: ButtonClick, person: Person, view: ReportView): Promise<undefined> {
    const message = auditMessage(await reportFor(person, click.value, deps), deps.hasModel, view);
    const { channel_id: channel, message_ts: ts } = click.body.container;
    await update(deps, person.workspace, { channel, ts }, message);
    return undefined;
  }
  for (const [ofDismissed, turn, move] of [
    [false, ACTION.auditPage, ACTION.auditDismiss],
    [true, ACTION.auditDismissed, ACTION.auditRestore],
  ] as const) {
    onClick(deps, turn, (click) =>
      answer(deps, click, (person) => redraw(click, person, { ofDismissed, page: click.index })),
    );
    onClick(deps, move, (click) =>
      answer(deps, click, async (person) => {
        const { value: id, index } = click;
        await setDismissed(person, { id, index, isDismissed: !ofDismissed }, deps);
        return redraw(click, person, { ofDismissed: false, near: index });
      }),
    );
  }

  onClick(deps, ACTION.auditFix, (click) =>
    answer(deps, click, async (person) =>
      requestedNotice(await settleContradiction(person, click.value, click.index, deps)),
    ),
  );
}

export function auditInSlack(key: AuditKey, signal: AbortSignal, deps: FixContext): Promise<void> {
  const show: ShowAudit = async (news, card) => {
    const message = auditMessage(news, deps.hasModel);
    return card && (await update(deps, key.workspace, card, message))
      ? card
      : post(deps, key.workspace, key.admin, message);
  };
  return runAudit(key, show, signal, deps);
}
