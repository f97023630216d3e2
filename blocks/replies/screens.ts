import { MEMBERS_ONLY, type RefusedScreen, type Screen } from "../../src/workflows/replies/slack/screen.js";
import { type Message, notice } from "../text.js";
import { answerCard } from "./answer-card.js";
import { approvedCard, sentCard } from "./approved-card.js";
import { checkCard } from "./check-card.js";
import { ownerAnswerCard, ownerQuestionCard } from "./owner-cards.js";
import { uncheckedCard } from "./unchecked-card.js";

export const REFUSALS: Record<RefusedScreen["why"], string> = {
  outsider: MEMBERS_ONLY,
  missing: "There is no such check. It may have been deleted: start a new one.",
  expired: "This check is more than a day old. Use *Edit and recheck* for a fresh one.",
  replaced: "This card is out of date: the reply has been checked again since. Use the newer card.",
  closed: "That card was closed first, so nothing was sent. Its check is in the app's Home tab.",
  notAllowed: "That can't be done with this check. Use *Edit and recheck* for a fresh card.",
  noOwner: "These docs have no owner or admin that SureSend can reach. Ask your team lead.",
  answered: "This question has already been answered.",
  notADraft:
    "That message is from a customer or guest, so it is not a draft. To answer it, pick *Write a checked reply* in its menu.",
  wrongKey:
    "SureSend's encryption key has changed since this check, so its reply can't be approved or sent. Use *Edit and recheck* for a fresh one.",
};

/** The first message is the card; any others carry text that did not fit on it. */
export function messagesFor(screen: Screen): Message[] {
  switch (screen.kind) {
    case "checked":
      return [checkCard(screen)];
    case "approved":
      return approvedCard(screen);
    case "sent":
      return [sentCard(screen)];
    case "unchecked":
      return uncheckedCard(screen);
    case "answer":
      return [answerCard(screen)];
    case "ownerQuestion":
      return [ownerQuestionCard(screen)];
    case "ownerAnswer":
    case "ownerAnswered":
      return [ownerAnswerCard(screen)];
    case "refused":
      return [notice(REFUSALS[screen.why])];
    case "dismissed":
      return [];
  }
}
