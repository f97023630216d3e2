import { workErrands } from "../../src/workflows/desk/errand.js";
import { runErrand } from "../../src/workflows/desk/run-errand.js";
import { listenForClicks } from "./card-clicks.js";
import { listenForCommand, listenForShortcuts } from "./command.js";
import { apologise, type Counter } from "./counter.js";
import { listenForForms } from "./form-submissions.js";
import { makeMessenger } from "./messenger.js";

const STALLED = "SureSend can't finish this just now. It keeps trying, and will tell you how it ends.";

/** Listeners only store what was asked; a job does it, so that it survives a crash. */
export function listenAtDesk(parts: Omit<Counter, "messenger">): void {
  const counter = { ...parts, messenger: makeMessenger(parts) };
  listenForCommand(counter);
  listenForShortcuts(counter);
  listenForClicks(counter);
  listenForForms(counter);
  workErrands(
    counter,
    (errand) => runErrand(errand, counter.messenger, counter),
    (errand) => apologise(errand, STALLED, counter),
  );
}
