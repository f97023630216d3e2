import { byId } from "../dom.js";
import type { ToBox, ToPanel } from "../messages.js";
import { Panel } from "./panel.js";

document.documentElement.classList.toggle("dark", location.search === "?dark");

// A page can show this one in a frame too, but only our content script can open a port to it.
chrome.runtime.onConnect.addListener((port) => {
  if (`#${port.name}` !== location.hash) return;
  const tellBox = (message: ToBox): void => port.postMessage(message);
  const panel = new Panel(tellBox);
  port.onMessage.addListener((message: ToPanel) => void panel.hear(message));

  byId("close").addEventListener("click", () => tellBox({ kind: "close" }));
  addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) tellBox({ kind: "close" });
  });
  byId("case-form").addEventListener("submit", (event) => {
    event.preventDefault();
    byId<HTMLDetailsElement>("case").open = false;
    byId("title").focus();
    tellBox({ kind: "recheck" });
  });
  new ResizeObserver(() => {
    const pixels = Math.ceil(document.body.getBoundingClientRect().height);
    if (pixels > 0) tellBox({ kind: "height", pixels });
  }).observe(document.body);
});
