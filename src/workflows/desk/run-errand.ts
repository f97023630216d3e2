import { moveCheck, setFeedback } from "../../../db/checks.js";
import { plainDraft } from "../../language/plain-draft.js";
import type { DeskParts } from "../desk-types.js";
import type { Asker } from "../ports.js";
import { approve } from "./approve.js";
import { answerAgent, askOwner } from "./ask-owner.js";
import { answerQuestion, checkDraft, rerun } from "./check-errand.js";
import type { CardTask, Errand, Messenger, Task } from "./errand.js";
import { asLive, currentScreen, findOwn, followUpOf } from "./own-check.js";
import { MEMBERS_ONLY, refuse, type Screen, type UncheckedScreen } from "./screen.js";
import { send } from "./send.js";

/** Does what was asked and shows the outcome. Running it again repeats nothing but the showing. */
export async function runErrand(errand: Errand, messenger: Messenger, parts: DeskParts): Promise<void> {
  const screen = await outcomeOf(errand, messenger, parts);
  if (screen) await messenger.show(errand, screen);
}

/** The words that a person typed, handed back with the reason that nothing came of them. */
export function handBack(task: Task, problem: string): UncheckedScreen | undefined {
  if (task.kind === "question") {
    return { kind: "unchecked", text: plainDraft(task.question.question), isQuestion: true, problem };
  }
  if (task.kind !== "check") return undefined;
  return { kind: "unchecked", text: plainDraft(task.input.draft), problem };
}

async function outcomeOf(
  errand: Errand,
  messenger: Messenger,
  parts: DeskParts,
): Promise<Screen | undefined> {
  const { id, task } = errand;
  const person = await parts.directory.person(errand.workspace, errand.user);
  if (person.isOutsider) return handBack(task, MEMBERS_ONLY) ?? refuse("outsider");
  if (task.kind === "ownerAnswer") return answerAgent(errand, person, task, messenger, parts);

  const asker = await parts.shelf.askerOf(person);
  if (task.kind === "question") return answerQuestion(asker, task.question, id, parts);
  // A check takes the id of the errand that made it, so a resumed errand finds its own work.
  if (await findOwn(asker, id, parts)) return currentScreen(asker, id, parts);
  if (task.kind !== "check") return actOnCard(errand, asker, task, messenger, parts);

  const replaces = task.replaces ? await findOwn(asker, task.replaces, parts) : undefined;
  return checkDraft(asker, task.input, { id, place: replaces?.place ?? task.place, replaces }, parts);
}

async function actOnCard(
  { id, at }: Errand,
  asker: Asker,
  task: CardTask,
  messenger: Messenger,
  parts: DeskParts,
): Promise<Screen | undefined> {
  const row = await findOwn(asker, task.check, parts);
  if (!row) return refuse("missing");
  const show = (): Promise<Screen | undefined> => currentScreen(asker, row.id, parts);

  if (task.kind === "rerun") return rerun(asker, row, { id, option: task.option }, parts);
  if (task.kind === "dismiss") {
    const isClosed =
      (await moveCheck(parts.db, row, ["open"], "dismissed")) ||
      (await moveCheck(parts.db, row, ["approved"], "finished"));
    return isClosed || row.state === "replaced" ? { kind: "dismissed" } : show();
  }
  if (task.kind === "feedback") {
    if (followUpOf(row).flagged) await setFeedback(parts.db, row, task.feedback);
    const screen = await show();
    // The mark counts on an old card too, and its menu already shows the choice.
    return screen?.kind === "refused" ? undefined : screen;
  }

  const live = await asLive(asker, row, parts);
  if (task.kind === "askOwner") {
    // The holding line often goes out first, and asking needs none of the private details.
    return live || row.state === "finished" ? askOwner(asker, row, id, messenger, parts) : show();
  }

  const click = live && { errand: id, at: new Date(at), asker, live };
  const acting =
    click && (task.kind === "approve" ? approve(click, task, parts) : send(click, task, messenger, parts));
  const screen = await (acting ?? show());
  return screen?.kind === "dismissed" ? refuse("closed") : screen;
}
