import { drawBlocks } from "./blocks.js";
import { button, byId, h, iconButton, redraw } from "./dom.js";
import { act, state } from "./store.js";
import { drawText } from "./text.js";

/** What has been typed into each view and not yet sent. It outlives the app's updates, as in Slack. */
const typed = new Map();

function surfaceOf(view) {
  const entries = { ...view.entries };
  for (const [blockId, held] of Object.entries(typed.get(view.id) ?? {})) {
    if (blockId in entries) entries[blockId] = { ...entries[blockId], ...held };
  }
  typed.set(view.id, entries);
  const send = (block, element, entry) =>
    act({
      do: "clickInView",
      view: view.id,
      entries,
      blockId: block.block_id,
      actionId: element.action_id,
      entry,
    });
  return { id: view.id, entries, errors: view.errors, send };
}

export function showHome() {
  const { home } = state.screen;
  redraw(byId("home"), home?.hash, () =>
    h("div.home", {}, home ? drawBlocks(home.content.blocks, surfaceOf(home)) : h("p.hint", {}, "Loading…")),
  );
}

export function showModal() {
  const { modals } = state.screen;
  const view = modals.at(-1);
  const region = byId("modal");
  const shown = view && [view.id, view.hash, view.errors];
  if (!redraw(region, shown, () => view && drawModal(view, modals.length > 1))) return;
  for (const sibling of region.parentElement.children) sibling.inert = Boolean(view) && sibling !== region;
  const invalid = region.querySelector(".input:has(.error) :is(input, select, textarea)");
  if (invalid) invalid.focus();
  if (region.contains(document.activeElement)) return;
  const first = region.querySelector("[autofocus]") ?? region.querySelector("textarea, input.field");
  (first ?? region.querySelector("form"))?.focus({ preventScroll: true });
}

function drawModal(view, isStacked) {
  const { title, blocks, submit, close } = view.content;
  const surface = surfaceOf(view);
  const leave = (all) => act({ do: "close", view: view.id, all });
  const submitButton = submit && h("button.button.primary", { type: "submit" }, drawText(submit));
  const closeButton = (submit || close) && button("button", () => leave(), drawText(close) ?? "Cancel");
  const form = h(
    "form.sheet",
    { role: "dialog", ariaLabel: drawText(title), tabIndex: -1, noValidate: true },
    h(
      "header",
      {},
      isStacked ? iconButton("Back", "‹", () => leave(false)) : h("img.logo", { src: "/icon.svg", alt: "" }),
      h("h2", {}, drawText(title)),
      iconButton("Close window", "×", () => leave(true)),
    ),
    h("div.body", {}, drawBlocks(blocks, surface)),
    closeButton && h("footer", {}, closeButton, submitButton),
  );
  form.onkeydown = ({ key }) => {
    if (key === "Escape") void leave();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    submitButton.disabled = true;
    await act({ do: "submit", view: view.id, entries: surface.entries });
    submitButton.disabled = false;
  };
  return h("div.backdrop", {}, form);
}
