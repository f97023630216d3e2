import type { ToBox, ToPanel } from "../messages.js";
import { type Box, floatOver, isDark } from "./box.js";
import { pageButtons, visiblePart } from "./measure.js";
import { panelPlace } from "./placement.js";

/** The panel is one of the extension's own pages, so the help desk can neither read it nor hear its keys. */
export class PanelFrame {
  private readonly frame = document.createElement("iframe");
  private readonly host: HTMLElement;
  private readonly port: Promise<chrome.runtime.Port>;
  private height = 96;
  private isOpen = false;

  constructor(
    private readonly box: Box,
    onMessage: (message: ToBox) => void,
  ) {
    const { frame } = this;
    // Every open panel hears of a new port, and takes only the one that is named in its address.
    const name = crypto.getRandomValues(new Uint32Array(4)).join("-");
    frame.src = `${chrome.runtime.getURL("panel/index.html")}${isDark(box) ? "?dark" : ""}#${name}`;
    frame.title = "SureSend";
    frame.allow = "clipboard-write";
    frame.style.cssText = `display: none; border: 1px solid rgb(128 128 128 / 0.35); border-radius: 12px;
      box-shadow: 0 8px 28px rgb(0 0 0 / 0.22); color-scheme: light dark`;
    this.port = new Promise((resolve) => {
      const connect = (): void => {
        const port = chrome.runtime.connect({ name });
        port.onMessage.addListener(onMessage);
        resolve(port);
      };
      frame.addEventListener("load", connect, { once: true });
    });
    this.host = floatOver(box, frame);
  }

  send(message: ToPanel): void {
    void this.port.then((port) => port.postMessage(message));
  }

  open(takeFocus: boolean): void {
    this.isOpen = true;
    this.follow();
    if (takeFocus) void this.port.then(() => this.frame.focus());
  }

  close(): void {
    this.isOpen = false;
    this.follow();
  }

  resize(contentHeight: number): void {
    // The frame's own border takes two pixels.
    this.height = contentHeight + 2;
    this.follow();
  }

  follow(): void {
    const rect = this.isOpen ? visiblePart(this.box) : undefined;
    this.frame.style.display = rect ? "block" : "none";
    if (!rect) return;
    for (const [side, pixels] of Object.entries(panelPlace(rect, pageButtons(this.box), this.height))) {
      this.frame.style.setProperty(side, `${pixels}px`);
    }
  }

  remove(): void {
    this.host.remove();
  }
}
