import { sitePattern, type ToPage } from "../messages.js";
import { type Box, focusedBox, focusedElement, is, isShown } from "./box.js";
import { CheckButton } from "./check-button.js";
import { CheckedReply } from "./checked-reply.js";

/** No event tells of a box that moved, that a script filled, or that has the focus in a frame. */
const FOLLOW_MS = 250;

/** The script is put into open pages when a site is turned on, and they may have it already. */
const shared = globalThis as { isSureSendRunning?: boolean };

function run(): void {
  const running = new AbortController();
  let button: CheckButton | undefined;
  let reply: CheckedReply | undefined;

  function check(box: Box, takeFocus: boolean): void {
    follow();
    if (reply?.box !== box) {
      reply?.end();
      reply = new CheckedReply(box);
    }
    reply.check();
    reply.panel.open(takeFocus);
  }

  function offerButton(): void {
    const box = focusedBox();
    if (!box || box === button?.box) return;
    button?.remove();
    button = new CheckButton(box, (byKeyboard) => check(box, byKeyboard));
  }

  function follow(): void {
    // The extension was updated or removed.
    if (chrome.runtime?.id) offerButton();
    else running.abort();
    button?.follow();
    if (!reply || reply.follow()) return;
    reply.end();
    reply = undefined;
  }

  function hear(message: ToPage): void {
    if (message.kind === "turnedOff") {
      if (message.sites.includes(sitePattern(origin))) running.abort();
      return;
    }
    // Another site's frame has a script of its own.
    if (!document.hasFocus() || is(focusedElement(), "iframe")) return;
    offerButton();
    if (button && isShown(button.box)) check(button.box, true);
  }

  // These only listen, so none of the page's own events is stopped or delayed.
  const options = { capture: true, passive: true, signal: running.signal };
  addEventListener("focusin", offerButton, options);
  for (const type of ["scroll", "resize"]) addEventListener(type, follow, options);
  const timer = setInterval(() => document.hidden || follow(), FOLLOW_MS);
  chrome.runtime.onMessage.addListener(hear);
  offerButton();

  shared.isSureSendRunning = true;
  running.signal.addEventListener("abort", () => {
    shared.isSureSendRunning = false;
    clearInterval(timer);
    button?.remove();
    reply?.end();
    chrome.runtime?.onMessage?.removeListener(hear);
  });
}

// A frame of the same site is served from the page around it, where the panel has room. Editors also
// rewrite their frames, which drops any listener in them.
if (!shared.isSureSendRunning && !frameElement) run();
