import type { Choice } from "../../src/workflows/replies/owner-answer.js";
import type { ReplyInput } from "../../src/workflows/replies/types.js";
import {
  type Block,
  clip,
  context,
  field,
  MAX_INPUT,
  type Modal,
  modal,
  oneLine,
  plain,
  section,
} from "../text.js";
import { labelled, sentence } from "./card-blocks.js";
import { FORM } from "./ids.js";
import { MAX_ANSWER } from "./owner-cards.js";

export interface CheckFormOptions {
  /** Comes back with the submission. */
  metadata: string;
  hasHelpdesk: boolean;
  /** The text comes from the history, where private details are placeholders. */
  isMasked?: boolean;
  /** There is no conversation to show the card in. */
  isFromHome: boolean;
}

export function checkForm(
  input: Partial<ReplyInput>,
  { metadata, hasHelpdesk, isMasked, isFromHome }: CheckFormOptions,
): Modal {
  const { draft, customer = "", facts = {}, ticket } = input;
  const hasPlaceholders = isMasked && /\[[a-z]+ \d+\]/.test(draft ?? "");
  const draftField = field("draft", "Draft reply", {
    value: draft,
    multiline: true,
    placeholder: "What you want to tell the customer",
    hint: hasPlaceholders
      ? "Private details were erased. Type them again in place of the [brackets]."
      : undefined,
  });
  // An approved suggestion can be longer than the draft that it mends.
  const isCut = draft !== undefined && draft.length > MAX_INPUT;
  const ending = isCut
    ? labelled(
        "⚠️ The reply is too long for this form, so it was cut. It ended:",
        draft.slice(MAX_INPUT - 100),
      )
    : [];
  const customerField = field("customer", "Customer's message", {
    value: customer,
    multiline: true,
    optional: true,
    hint:
      customer.length > MAX_INPUT
        ? "Their message was too long for this form, so its end is left out."
        : "With it, SureSend also notices a question that you left unanswered.",
  });
  const blocks: Block[] = [
    // Someone who is writing a reply reads the customer's words first.
    ...(customer && !draft ? [customerField, draftField] : [draftField, ...ending, customerField]),
    field("facts", "Facts", {
      value: Object.entries(facts)
        .map(([name, value]) => `${name}: ${oneLine(value)}`)
        .join("\n"),
      multiline: true,
      optional: true,
      placeholder: "plan: Pro",
      hint: "What you know about the case, as “name: value”, one to a line.",
    }),
  ];
  if (hasHelpdesk || ticket) {
    const hint = "Brings the customer's last message and the ticket's fields.";
    blocks.push(field("ticket", "Ticket link", { value: ticket, optional: true, hint }));
  }
  if (isFromHome) blocks.push(context("The card will arrive in this app's Messages tab."));
  return modal("Check a reply", blocks, { callbackId: FORM.check, submit: "Check", metadata });
}

export function overrideForm(draft: string, headline: string, metadata: string): Modal {
  const blocks = [
    sentence(headline),
    ...labelled("Your draft, unchanged", clip(draft, MAX_INPUT)),
    field("reason", "Reason", {
      multiline: true,
      most: 500,
      placeholder: "A goodwill exception, or why the flag is wrong",
    }),
    context("Recorded as an override; admins can read the reason. Next, you choose where the reply goes."),
  ];
  return modal("Send anyway", blocks, { callbackId: FORM.override, submit: "Approve anyway", metadata });
}

export function answerForm(
  { question, choices }: { question: string; choices: Choice[] },
  metadata: string,
): Modal {
  const options = choices.map(({ label }) => ({ text: plain(label, 75), value: label }));
  const pick: Block = {
    type: "input",
    block_id: "pick",
    label: plain("What may the agent say?"),
    hint: plain(
      "With one of these, they need no override. Where docs disagree, it also proposes a fix to the others.",
    ),
    optional: true,
    element: { type: "radio_buttons", action_id: "pick", options },
  };
  const hint = "The agent may also send any sentence of it word for word.";
  const blocks = [
    sentence(question),
    ...(options.length > 0 ? [pick] : []),
    field("answer", "Your answer", { multiline: true, most: MAX_ANSWER, optional: options.length > 0, hint }),
  ];
  return modal("Answer the agent", blocks, { callbackId: FORM.answer, submit: "Send answer", metadata });
}

/** One line of our own mrkdwn. */
export function noticeModal(markup: string): Modal {
  return modal("SureSend", [section(markup)]);
}
