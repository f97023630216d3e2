import { ACTION } from "../../blocks/fixes/ids.js";
import { oldAnswerList, oldAnswerNotice } from "../../blocks/fixes/old-answer.js";
import { oldAnswerOf, openOldAnswer, type VersionPair } from "../../src/workflows/fixes/old-answer.js";
import { type FixContext, onClick, showModal } from "./clicks.js";
import { postForReview } from "./posting.js";

export async function announceOldAnswer(pair: VersionPair, deps: FixContext): Promise<void> {
  const found = await oldAnswerOf(pair, deps);
  if (found) await postForReview(deps, found, oldAnswerNotice(found));
}

export function listenForOldAnswers(deps: FixContext): void {
  onClick(deps, ACTION.oldReplies, (click) =>
    showModal(deps, click, async (person) => {
      const pair: VersionPair = { ...JSON.parse(click.value), workspace: person.workspace };
      return oldAnswerList(await openOldAnswer(person, pair, deps), click.index);
    }),
  );
}
