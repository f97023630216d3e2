import type { OwnerAnswerScreen, OwnerQuestionScreen } from "../../src/workflows/replies/slack/screen.js";
import { actions, button, clip, type Message, richText, section } from "../text.js";
import {
  editButton,
  factsLine,
  firstThatFits,
  labelled,
  sentence,
  smallPrint,
  words,
} from "./card-blocks.js";
import { ACTION } from "./ids.js";
import { quoteBlocks } from "./key-quotes.js";

/** Short enough to fit one message, whatever characters it holds. */
export const MAX_ANSWER = 1200;

export function ownerQuestionCard(screen: OwnerQuestionScreen): Message {
  const { id, agent, question, why, customer, facts, quotes } = screen;
  const text = `${words(agent, 80)} has a question before answering a customer`;
  const blocks = firstThatFits([4, 2, 1], (room) => [
    section(`🙋 ${text}:`),
    richText([{ text: clip(question, 100 * room), style: { bold: true } }]),
    ...(why ? [sentence(why, 100 * room)] : []),
    ...(customer ? labelled("The customer wrote", clip(customer, 120 * room)) : []),
    ...labelled("The draft says", clip(screen.sentence, 120 * room)),
    ...quoteBlocks(
      quotes.map((quote) => ({ quote })),
      [],
      room,
    ),
    ...smallPrint(factsLine(facts, 60 * room)),
    ...actions(button("Answer", ACTION.answer, id, { style: "primary" })),
  ]);
  return { text, blocks };
}

export function ownerAnswerCard(screen: OwnerAnswerScreen): Message {
  const { kind, check: id, name, question, answer, picked, isOpen, isConflict } = screen;
  const isForAgent = kind === "ownerAnswer";
  const text = isForAgent
    ? `${words(name, 80)} answered your question`
    : `Your answer went to ${words(name, 80)}`;
  return {
    text,
    blocks: [
      section(`${isForAgent ? "💬" : "✅"} *${text}*`),
      ...labelled(words(question, 200), clip(answer, MAX_ANSWER)),
      ...smallPrint(
        picked && picked !== answer && `${isForAgent ? "You" : "They"} may say: ${words(picked, 100)}`,
      ),
      ...actions(
        isForAgent && isOpen && button("Check again", `${ACTION.retry}.beside`, id, { style: "primary" }),
        isForAgent && { ...editButton(id, !isOpen), action_id: `${ACTION.edit}.beside` },
        // One more answer would not end a conflict: that takes a fix.
        !isConflict && button("Add to the docs", ACTION.saveAnswer, id),
      ),
    ],
  };
}
