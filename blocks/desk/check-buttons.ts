import type { Suggestion } from "../../src/engine/result.js";
import { mostSevere } from "../../src/engine/verdicts.js";
import type { CheckedScreen, Which } from "../../src/workflows/desk/screen.js";
import { actions, type Block, type Button, button, oneLine, section } from "../text.js";
import { ACTION } from "./ids.js";
import { docButtons, editButton, feedbackMenu, words } from "./pieces.js";

/** What to do with the reply, with one primary button; then, in a second row, what to do about the flag. */
export function checkButtons(
  screen: CheckedScreen,
  suggestion: Suggestion | null,
  mostOptions: number,
): Block[] {
  const { id, result, canOverride } = screen;
  const { verdict } = result;
  const missing = verdict === "ESCALATE" ? mostSevere(result.claims)?.missingFact : undefined;
  const options = (missing?.options ?? [])
    .slice(0, mostOptions)
    .map((option, index) => button(oneLine(option), `${ACTION.fact}.${index}`, id));

  const first = [
    suggestion && approveButton(id, "suggestion", suggestion),
    verdict === "ALLOW" && approveButton(id, "draft", result),
    verdict === "UNAVAILABLE" && button("Try again", ACTION.retry, id),
    editButton(id),
    verdict === "CAUTION" && approveButton(id, "draft", result),
  ].filter((choice) => !!choice);
  // Giving the missing fact is the best next step, so nothing outshines its buttons.
  if (first[0] && options.length === 0) first[0].style = "primary";
  const second = [...docButtons(screen), canOverride && button("Send anyway…", ACTION.override, id)].filter(
    (choice) => !!choice,
  );
  const dismiss = button("Dismiss", ACTION.dismiss, id);
  const menu = feedbackMenu(screen);

  return [
    ...(missing && options.length > 0
      ? [section(`*Which ${words(missing.name.replaceAll("_", " "), 80)}?* Pick one to check again.`)]
      : []),
    ...actions(...options),
    // The menu alone is not worth a row.
    ...(second.length > 0
      ? [...actions(...first, dismiss), ...actions(...second, menu)]
      : actions(...first, dismiss, menu)),
  ];
}

function approveButton(
  id: string,
  which: Which,
  { verdict, headline }: Pick<Suggestion, "verdict" | "headline">,
): Button {
  const confirm = { title: "Have you double-checked it?", text: headline, yes: "Approve" };
  return button(`Approve ${which}`, `${ACTION.approve}.${which}`, id, verdict === "ALLOW" ? {} : { confirm });
}
