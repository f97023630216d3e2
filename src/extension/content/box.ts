/** A text area, or the outermost editable element of a rich editor. */
export type Box = HTMLElement;

export interface Rect {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export function focusedBox(): Box | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused instanceof HTMLTextAreaElement) return focused.readOnly ? undefined : focused;
  if (!(focused instanceof HTMLElement) || !focused.isContentEditable) return undefined;
  let box = focused;
  while (box !== document.body && box.parentElement?.isContentEditable) box = box.parentElement;
  return box;
}

/** The part of the box that is on the screen, if any. */
export function visiblePart(box: Box): Rect | undefined {
  if (!box.checkVisibility({ visibilityProperty: true })) return undefined;
  const rects: Rect[] = [
    box.getBoundingClientRect(),
    { top: 0, left: 0, right: innerWidth, bottom: innerHeight },
  ];
  for (let parent = box.parentElement; parent && parent !== document.body; parent = parent.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(parent).overflowY)) rects.push(parent.getBoundingClientRect());
    if (getComputedStyle(parent).position === "fixed") break;
  }
  const edges = (side: keyof Rect): number[] => rects.map((rect) => rect[side]);
  const [top, left] = [Math.max(...edges("top")), Math.max(...edges("left"))];
  const [bottom, right] = [Math.min(...edges("bottom")), Math.min(...edges("right"))];
  return bottom > top && right > left ? { top, right, bottom, left } : undefined;
}

/** A help desk's own dark theme need not follow the system's. */
export function isDark(box: Box): boolean {
  const [, ...channels] = /^rgba?\((\d+), (\d+), (\d+)/.exec(getComputedStyle(box).color) ?? [];
  return channels.length > 0 && channels.every((channel) => Number(channel) > 160);
}

/** Shows one of our elements over the page, where the page's scripts and styles cannot reach it. */
export function floatOver(box: Box, ours: HTMLElement): HTMLElement {
  const host = document.createElement("suresend-overlay");
  host.style.cssText = "all: initial !important";
  Object.assign(ours.style, { position: "fixed", zIndex: "2147483647", boxSizing: "border-box" });
  host.attachShadow({ mode: "closed" }).append(ours);
  // Everything outside an open modal dialog is inert.
  (box.closest("dialog") ?? document.documentElement).append(host);
  return host;
}
