import { ACTION } from "../../blocks/fixes/ids.js";
import { oldAnswerList, oldAnswerNotice } from "../../blocks/fixes/old-answer.js";
import { oldAnswerOf, openOldAnswer, type VersionPair } from "../../src/workflows/fixes/old-answer.js";
import { type FixContext, onClick, showModal } from "./clicks.js";
import { postForReview } from "./posting.js";

export async function announceOldAnswer(pair: VersionPair, side: FixContext): Promise<void> {
  const found = await oldAnswerOf(pair, side);
  if (found) await postForReview(side, found, oldAnswerNotice(found));
}

export function listenForOldAnswers(side: FixContext): void {
  onClick(side, ACTION.oldReplies, (click) =>
    showModal(side, click, async (person) => {
      const pair: VersionPair = { ...JSON.parse(click.value), workspace: person.workspace };
      return oldAnswerList(await openOldAnswer(person, pair, side), click.index);
    }),
  );
}
