import { button, h } from "./dom.js";
import { act, state } from "./store.js";

/** A message box. Each person keeps their own unsent text in each conversation. */
export function makeComposer(region) {
  const unsent = new Map();
  let target = {};
  let key;

  const input = h("textarea", { rows: 1, oninput: fit });
  const hints = h("div.commands");
  const sendButton = Object.assign(button("send", send, "Send"), { ariaLabel: "Send now" });
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void send();
  };
  region.append(h("div.composer", {}, hints, input, sendButton));

  function fit() {
    unsent.set(key, input.value);
    input.style.height = "auto";
    input.style.height = `${input.scrollHeight}px`;
    sendButton.disabled = !input.value.trim();
    const isNaming = /^\/\S*$/.test(input.value) && !target.thread;
    const offered = state.screen.commands.filter(
      ({ command }) => isNaming && command.startsWith(input.value),
    );
    hints.replaceChildren(...offered.map(drawHint));
  }

  function drawHint({ command, usage_hint: usage = "", description }) {
    return button(
      "",
      () => fill(`${command} `),
      h("b", {}, command),
      ` ${usage}`,
      h("small", {}, description),
    );
  }

  function fill(text) {
    input.value = text;
    input.focus();
    fit();
  }

  async function send() {
    const text = input.value.trim();
    if (!text) return;
    fill("");
    // What Slack refuses comes back, so that no draft is lost.
    if (!(await act({ do: "type", ...target, text })) && !input.value) fill(text);
  }

  function aim(next, placeholder) {
    target = next;
    key = JSON.stringify([state.screen.me.id, next]);
    const text = unsent.get(key) ?? "";
    if (input.value !== text) input.value = text;
    Object.assign(input, { placeholder, ariaLabel: placeholder });
    fit();
  }

  return { aim, fill };
}
