import { fixCard } from "../../blocks/fixes/fix-card.js";
import { editForm, requestedNotice } from "../../blocks/fixes/fix-messages.js";
import { ACTION, FORM } from "../../blocks/fixes/ids.js";
import { withBanner } from "../../blocks/home/inputs.js";
import { type Modal, modal } from "../../blocks/text.js";
import { approveFix, dismissFix, undoFix } from "../../src/workflows/fixes/decide.js";
import { requestFix } from "../../src/workflows/fixes/request.js";
import { chooseAgain, chooseSide, reopenFix, rewordFix } from "../../src/workflows/fixes/revise.js";
import { fixFor, fixToDecide, overtaken, type SeenFix } from "../../src/workflows/fixes/steps.js";
import { viewOf } from "../../src/workflows/fixes/view.js";
import type { Person } from "../../src/workflows/ports.js";
import { endsWithin } from "../replies/listener-context.js";
import {
  answer,
  type Click,
  type FixContext,
  onClick,
  personOf,
  QUICK_MS,
  replaceModal,
  showModal,
  troubleWords,
} from "./clicks.js";

type Decision = (person: Person, seen: SeenFix, side: FixContext, index: number) => Promise<void>;

/** What the form remembers. From App Home, it takes the place of the fix's modal, and leads back to it. */
interface FormNote extends SeenFix {
  isInModal: boolean;
}

const DECISIONS: Record<string, Decision> = {
  [ACTION.approve]: approveFix,
  [ACTION.dismiss]: dismissFix,
  [ACTION.undo]: undoFix,
  [ACTION.reopen]: reopenFix,
  [ACTION.chooseAgain]: chooseAgain,
  [ACTION.choose]: (person, seen, side, index) => chooseSide(person, seen, index, side),
};

export function listenForReviews(side: FixContext): void {
  onClick(side, ACTION.propose, (click) =>
    answer(side, click, async (person) => requestedNotice(await requestFix(person, click.value, side))),
  );
  onClick(side, ACTION.open, (click) =>
    showModal(side, click, (person) => fixModal(person, click.value, side)),
  );
  for (const [action, decide] of Object.entries(DECISIONS))
    onClick(side, action, (click) => carryOut(decide, click, side));

  onClick(side, ACTION.edit, (click) =>
    showModal(side, click, async (person) => {
      const row = await fixToDecide(person, seenIn(click), ["proposed"], side);
      if (!row.change) throw overtaken(row);
      const note: FormNote = { ...seenIn(click), isInModal: !!click.body.view };
      return editForm(row.change, JSON.stringify(note));
    }),
  );

  side.bolt.view(FORM.fix, async ({ ack, view, body, client, context }) => {
    const caller = { client, context, user: body.user.id };
    const note: FormNote = JSON.parse(view.private_metadata);
    let isSaved = false;
    const saving = personOf(side, caller)
      .then(async (person) => {
        await rewordFix(person, note, view.state.values.after?.after?.value ?? "", side);
        isSaved = true;
        return fixModal(person, note.id, side);
      })
      .catch((error) => withBanner(view as Modal, troubleWords(side, error)));
    if (!(await endsWithin(saving, QUICK_MS))) {
      await ack({
        response_action: "update",
        view: withBanner(view as Modal, "⏳ Rehearsing it on recent checks…"),
      });
      return replaceModal(caller, view.id, await saving);
    }
    await (isSaved && !note.isInModal ? ack() : ack({ response_action: "update", view: await saving }));
  });
}

async function carryOut(decide: Decision, click: Click, side: FixContext): Promise<void> {
  const seen = seenIn(click);
  const attempt = (person: Person): Promise<undefined> =>
    decide(person, seen, side, click.index).then(() => undefined);
  if (!click.body.view) return answer(side, click, attempt);
  await showModal(side, click, async (person) => {
    const trouble = await attempt(person).catch((error) => troubleWords(side, error));
    const view = await fixModal(person, seen.id, side);
    return trouble ? withBanner(view, trouble) : view;
  });
  await side.showHome(click);
}

async function fixModal(person: Person, id: string, side: FixContext): Promise<Modal> {
  return modal("Doc fix", fixCard(await viewOf(await fixFor(person, id, side), side)).blocks);
}

function seenIn({ value }: Click): SeenFix {
  const [id = "", revision] = value.split(":");
  return { id, revision: Number(revision) };
}
