import { labelled } from "../replies/card-blocks.js";
import { ACTION } from "../replies/ids.js";
import { actions, button, clip, type Message } from "../text.js";

/** For a check that was made outside Slack, since only a click in Slack can open the form. */
export function additionOffer(check: string, statements: string[]): Message {
  return {
    text: "Add what you told a customer to the docs",
    blocks: [
      ...labelled(
        "No doc backs this, from the reply that you checked in your browser",
        clip(statements.join("\n"), 600),
      ),
      ...actions(button("Add to the docs", ACTION.add, check, { style: "primary" })),
    ],
  };
}
