import { ACTION } from "../../blocks/fixes/ids.js";
import { oldAnswerList, oldAnswerNotice } from "../../blocks/fixes/old-answer.js";
import { insertNotice } from "../../db/notices.js";
import { isExposed, requestWithdrawal } from "../../src/workflows/fixes/exposure.js";
import { oldAnswerOf, openOldAnswer, type VersionPair } from "../../src/workflows/fixes/old-answer.js";
import { type FixContext, onClick, showModal } from "./clicks.js";
import { postForReview } from "./posting.js";

export async function announceOldAnswer(pair: VersionPair, deps: FixContext): Promise<void> {
  const found = await oldAnswerOf(pair, deps);
  const posted = found && (await postForReview(deps, found, oldAnswerNotice(found)));
  if (!found || !posted) return;
  const { workspace, ...change } = pair;
  const row = { workspace, ...posted, person: posted.person ?? null, change, shown: found.shown };
  await insertNotice(deps.db, row);
  // A doc may have been restricted, or the channel shared, while the notice was on its way.
  if (await isExposed(row, deps)) await requestWithdrawal(workspace, deps);
}

export function listenForOldAnswers(deps: FixContext): void {
  onClick(deps, ACTION.oldReplies, (click) =>
    showModal(deps, click, async (person) => {
      const pair: VersionPair = { ...JSON.parse(click.value), workspace: person.workspace };
      return oldAnswerList(await openOldAnswer(person, pair, deps), click.index);
    }),
  );
}
