import type { Finding, Result, Suggestion } from "../../src/engine/result.js";
import { mostSevere } from "../../src/engine/verdicts.js";
import type { CheckedScreen } from "../../src/workflows/replies/slack/screen.js";
import type { Which } from "../../src/workflows/replies/types.js";
import { actions, type Block, type Button, button, oneLine, section } from "../text.js";
import { docButtons, editButton, feedbackMenu, words } from "./card-blocks.js";
import { ACTION } from "./ids.js";

function missingIn({ verdict, claims }: Result): Finding["missingFact"] | undefined {
  return verdict === "ESCALATE" ? mostSevere(claims)?.missingFact : undefined;
}

/** One button for each answer that the missing fact could have. */
export function factButtons({ id, result }: CheckedScreen, most: number): Block[] {
  const missing = missingIn(result);
  if (!missing?.options.length) return [];
  const options = missing.options.slice(0, most);
  return [
    section(`*Which ${words(missing.name.replaceAll("_", " "), 80)}?* Pick one to check again.`),
    ...actions(...options.map((option, index) => button(oneLine(option), `${ACTION.fact}.${index}`, id))),
  ];
}

/** What to do with the reply, with one primary button; then, in a second row, what to do about the flag. */
export function checkButtons(screen: CheckedScreen, suggestion: Suggestion | null): Block[] {
  const { id, result, canOverride } = screen;
  const { verdict } = result;

  const first = [
    suggestion && approveButton(id, "suggestion", suggestion),
    verdict === "ALLOW" && approveButton(id, "draft", result),
    verdict === "UNAVAILABLE" && button("Try again", ACTION.retry, id),
    editButton(id),
    verdict === "CAUTION" && approveButton(id, "draft", result),
  ].filter((choice) => !!choice);
  // Giving the missing fact is the best next step, so nothing outshines its buttons.
  if (first[0] && !missingIn(result)?.options.length) first[0].style = "primary";
  const second = [...docButtons(screen), canOverride && button("Send anyway…", ACTION.override, id)].filter(
    (choice) => !!choice,
  );
  const dismiss = button("Dismiss", ACTION.dismiss, id);
  const menu = feedbackMenu(screen);

  return [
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
