import { button, byId, h, redraw } from "./dom.js";
import { state } from "./store.js";

const VERDICTS = { ALLOW: "Good to send", CAUTION: "Double-check", HOLD: "Hold", ESCALATE: "Ask first" };

/** `offer` puts a sample in the message box. */
export function showGuide(offer) {
  const { drafts, commands } = state.screen;
  const command = commands[0]?.command;
  const drawSample = ({ title, text, expect }) =>
    button(
      `sample.${expect.toLowerCase()}`,
      () => offer(`${command} ${text}`),
      h("span.verdict", {}, VERDICTS[expect]),
      h("span", {}, title),
    );
  redraw(byId("samples"), [command], () => {
    if (!command)
      return h("p", {}, "Customers never see a card: only the replies that an agent chose to post.");
    const typing = [h("code", {}, command), " and a reply that you might send"];
    if (drafts.length === 0) return h("p", {}, "Type ", typing, ". It is checked against your docs.");
    return [h("p", {}, "Pick a draft and press Enter, or type ", typing, "."), drafts.map(drawSample)];
  });
}
