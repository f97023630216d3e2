import { type Box, floatOver } from "./box.js";
import { pageButtons, visiblePart } from "./measure.js";
import { BUTTON_SIZE, buttonPlace } from "./placement.js";

const LABEL = "Check this reply with SureSend";

/** The button in a corner of the reply box. */
export class CheckButton {
  private readonly button = document.createElement("button");
  private readonly host: HTMLElement;

  constructor(
    readonly box: Box,
    onPress: (byKeyboard: boolean) => void,
  ) {
    const { button } = this;
    Object.assign(button, { type: "button", title: LABEL, ariaLabel: LABEL });
    button.style.cssText = `width: ${BUTTON_SIZE}px; height: ${BUTTON_SIZE}px; padding: 0; border: 0; border-radius: 8px;
      background: #0b6e5a; box-shadow: 0 1px 3px rgb(0 0 0 / 0.3); cursor: pointer`;
    button.append(icon());
    // The editor keeps its focus and its caret.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", (event) => {
      if (event.isTrusted) onPress(event.detail === 0);
    });
    this.host = floatOver(box, button);
    this.follow();
  }

  follow(): void {
    const rect = visiblePart(this.box);
    this.button.style.display = rect ? "block" : "none";
    if (!rect) return;
    const { left, top } = buttonPlace(rect, pageButtons(this.box));
    Object.assign(this.button.style, { left: `${left}px`, top: `${top}px` });
  }

  remove(): void {
    this.host.remove();
  }
}

function icon(): SVGElement {
  const draw = (tag: string, attributes: Record<string, string>): SVGElement => {
    const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
    return shape;
  };
  const svg = draw("svg", { viewBox: "0 0 36 36", display: "block" });
  svg.append(
    draw("path", {
      d: "M11 8h14a4 4 0 0 1 4 4v9a4 4 0 0 1-4 4h-9l-6 5v-5.2A4 4 0 0 1 7 21v-9a4 4 0 0 1 4-4z",
      fill: "#fff",
    }),
    draw("path", { d: "m13 16.5 3.5 3.5 6.5-7", fill: "none", stroke: "#0b6e5a", "stroke-width": "2.6" }),
  );
  return svg;
}
