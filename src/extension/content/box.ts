// A box may be in a frame of this site, whose nodes fail `instanceof`. So nodes are told apart by name.

/** A text area, or the outermost editable element of a rich editor. */
export type Box = HTMLElement;

export function is<Tag extends keyof HTMLElementTagNameMap>(
  node: Node | null | undefined,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] {
  return (node as Element | null | undefined)?.localName === tag;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

/** The element with the focus, inside any open shadow roots and frames of this site. */
export function focusedElement(): HTMLElement | null {
  let focused = document.activeElement;
  for (;;) {
    const inner = (is(focused, "iframe") ? focused.contentDocument : focused?.shadowRoot)?.activeElement;
    if (!inner) return focused as HTMLElement | null;
    focused = inner;
  }
}

export function focusedBox(): Box | undefined {
  const focused = focusedElement();
  if (is(focused, "textarea")) return focused.readOnly ? undefined : focused;
  if (!focused?.isContentEditable || is(focused, "input")) return undefined;
  let box = focused;
  while (box !== box.ownerDocument.body && box.parentElement?.isContentEditable) box = box.parentElement;
  return box;
}

/** A frame remembers its focused element, so focusing that alone does not bring the frame forward. */
export function focus(box: Box): void {
  for (const frame of framesAround(box).toReversed()) frame.focus();
  box.focus();
}

/** The box and all that is around it, out through shadow roots and frames. */
export function withAncestors(box: Box): Element[] {
  const found: Element[] = [];
  for (let at: Element | null | undefined = box; at; ) {
    found.push(at);
    const parent: (Node & { host?: Element; defaultView?: Window | null }) | null = at.parentNode;
    at = at.assignedSlot ?? at.parentElement ?? parent?.defaultView?.frameElement ?? parent?.host;
  }
  return found;
}

function framesAround(box: Box): HTMLIFrameElement[] {
  return withAncestors(box).filter((element) => is(element, "iframe"));
}

/** A box in a frame that was removed or reloaded is still connected, to a document that has gone. */
export function isInPage(box: Box): boolean {
  return withAncestors(box).at(-1) === document.documentElement;
}

export function isShown(box: Box): boolean {
  return [box, ...framesAround(box)].every((element) =>
    element.checkVisibility({ visibilityProperty: true }),
  );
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
  const dialog = withAncestors(box).find(
    (around) => is(around, "dialog") && around.ownerDocument === document,
  );
  (dialog ?? document.documentElement).append(host);
  return host;
}
