import type { Change } from "../../src/workflows/check/propose-fix/statements.js";
import type { FixRow } from "../../src/workflows/fixes/dependencies.js";
import type { Requested } from "../../src/workflows/fixes/request.js";
import type { FixView } from "../../src/workflows/fixes/view.js";
import { counted } from "../home/words.js";
import { labelled, quoteRuns, words } from "../replies/card-blocks.js";
import { clip, field, link, type Message, type Modal, modal, notice, section } from "../text.js";
import { paragraphs } from "./before-after.js";
import { placeOf } from "./fix-card.js";
import { FORM } from "./ids.js";

/** What stands in place of a card that has gone elsewhere. It must not say why. */
export const MOVED = notice("This doc fix is no longer reviewed here.");

export const ALREADY: Partial<Record<FixRow["state"], string>> = {
  writing: "This fix has just been approved.",
  applied: "This has already been fixed.",
  toPaste: "This fix is approved, and waiting to be pasted into the doc.",
  dismissed: "This fix was proposed before, and its reviewer dismissed it.",
  undoing: "This fix was made before, and its reviewer undid it.",
  undone: "This fix was made before, and its reviewer undid it.",
};

/** For whoever pressed "Fix the doc". */
export function requestedNotice({ fix, isNew, destination }: Requested): Message {
  const where =
    "channel" in destination ? `in <#${destination.channel}>` : `with ${words(destination.person.name, 80)}`;
  const what = fix.change
    ? `A fix to *${words(fix.change.wrong.title, 100)}*`
    : "The question of which doc is right";
  if (isNew) return notice(`📝 Thanks! ${what} is now waiting ${where}. You'll hear what becomes of it.`);
  const count = fix.misled > 1 ? ` Its card now counts ${counted(fix.misled, "reply", "replies")}.` : "";
  return notice(`📝 ${ALREADY[fix.state] ?? `${what} is already waiting ${where}.`}${count}`);
}

/** For the agents who asked for a fix. Undefined while there is nothing to tell. */
export function outcomeMessage({ state, change, steps, names, paste, around }: FixView): Message | undefined {
  const by = (wanted: FixRow["state"]): string =>
    words(names[steps.findLast((step) => step.state === wanted)?.by ?? ""] ?? "A reviewer", 80);
  const doc = change ? `*${link(change.wrong.title, change.wrong.url, 100)}*` : "two docs that disagree";
  const lines: Partial<Record<FixRow["state"], string>> = {
    applied: paste
      ? `✅ Your fix is now in ${doc}. Thanks for raising it!`
      : `✅ ${by("writing")} approved your fix to ${doc}. Thanks for raising it!`,
    toPaste: `📋 ${by("writing")} approved your fix to ${doc}. It counts once it is pasted into the original.`,
    undone: `↩️ ${by("undone")} undid the fix to ${doc}.`,
    dismissed: `🚫 ${by("dismissed")} dismissed the fix that you proposed to ${doc}.`,
    stale: `⚠️ The fix that you proposed to ${doc} was closed, because a doc has changed or gone. Check the reply again to see if one is still needed.`,
  };
  const line = lines[state];
  if (!line) return undefined;
  const { text, blocks } = notice(line);
  const now = change && state === "applied" ? labelled("It now says", paragraphs(change, around)[1]) : [];
  return { text, blocks: [...blocks, ...now] };
}

export function editForm({ kind, wrong, right, before, after }: Change, metadata: string): Modal {
  const task =
    kind === "exception" ? "Add a sentence for the exception, with all the cases that it is for. " : "";
  const hint = `${task}Saving updates the card. The doc changes only when the fix is approved.`;
  return modal(
    "Edit the fix",
    [
      section(placeOf(wrong)),
      ...labelled("Before", clip(before, 1500)),
      ...labelled(`Following ${placeOf(right)}`, quoteRuns(right)),
      field("after", "After", { value: after.trimEnd(), multiline: true, hint }),
    ],
    { callbackId: FORM.fix, submit: "Save", metadata },
  );
}
