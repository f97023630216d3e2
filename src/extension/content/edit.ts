import type { Edit } from "../protocol.js";
import { type Box, focusedBox } from "./box.js";
import { rangeOf, readBox, touchesAddress } from "./text.js";

/** Editors take in a change of focus, selection or text a moment after it happens. */
function settle(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 80));
}

/** Editors swap spaces for no-break spaces, and add or drop them at the ends of lines. */
function reads(box: Box, expected: string): boolean {
  const plain = (text: string): string => text.replace(/[\s\u200b\u2060]+/g, " ").trim();
  return plain(readBox(box).text) === plain(expected);
}

/**
 * Makes the edits as typing would, so that the editor's own model, formatting and undo history follow.
 * It stops at the first surprise, and says how many it made and whether the text came out as it should.
 */
export async function applyEdits(
  box: Box,
  text: string,
  edits: Edit[],
): Promise<{ made: number; ok: boolean }> {
  const read = readBox(box);
  if (read.text !== text || edits.some((edit) => touchesAddress(read, edit))) return { made: 0, ok: false };
  box.focus();
  await settle();
  let [expected, made] = [text, 0];
  // From the last, so that the offsets of the others still hold.
  for (const edit of edits.toReversed()) {
    const isSelected = select(box, edit);
    await settle();
    if (!isSelected?.() || focusedBox() !== box || !reads(box, expected)) return { made, ok: false };
    // In some editors, a typed line break sends the reply.
    type(box, box instanceof HTMLTextAreaElement ? edit.text : edit.text.replace(/\n+/g, " "));
    await settle();
    if (!reads(box, expected)) made++;
    expected = expected.slice(0, edit.start) + edit.text + expected.slice(edit.end);
  }
  return { made, ok: reads(box, expected) };
}

/** Uses the editor's own undo, which brings the formatting back too. An editor may join several steps. */
export async function undoEdits(box: Box, original: string, steps: number): Promise<boolean> {
  box.focus();
  await settle();
  const modifier = navigator.userAgent.includes("Mac") ? "metaKey" : "ctrlKey";
  const keys = { key: "z", code: "KeyZ", keyCode: 90, [modifier]: true, bubbles: true, cancelable: true };
  for (let step = 0; step < steps && !reads(box, original) && focusedBox() === box; step++) {
    if (box.dispatchEvent(new KeyboardEvent("keydown", keys))) document.execCommand("undo");
    await settle();
  }
  return reads(box, original);
}

/** Gives a test of whether those words are still the selection, since the agent may click meanwhile. */
function select(box: Box, edit: Edit): (() => boolean) | undefined {
  if (box instanceof HTMLTextAreaElement) {
    box.setSelectionRange(edit.start, edit.end);
    return () => box.selectionStart === edit.start && box.selectionEnd === edit.end;
  }
  const range = rangeOf(readBox(box), edit);
  if (!range) return undefined;
  getSelection()?.setBaseAndExtent(
    range.startContainer,
    range.startOffset,
    range.endContainer,
    range.endOffset,
  );
  const before = textUpToSelection(box);
  return () => textUpToSelection(box) === before;
}

/** An editor may put the same selection in other nodes, so it is compared by the text around it. */
function textUpToSelection(box: Box): string {
  const [selected] = selectedRanges(box);
  if (!selected) return "";
  const range = new Range();
  range.setStart(box, 0);
  range.setEnd(selected.startContainer, selected.startOffset);
  const toStart = range.toString();
  range.setEnd(selected.endContainer, selected.endOffset);
  return `${toStart.length} ${range}`;
}

function selectedRanges(box: Box): StaticRange[] {
  const root = box.getRootNode();
  return getSelection()?.getComposedRanges({ shadowRoots: root instanceof ShadowRoot ? [root] : [] }) ?? [];
}

/** Editors with a model of their own act on `beforeinput` and cancel it. The rest follow the browser's edit. */
function type(box: Box, text: string): void {
  const event = new InputEvent("beforeinput", {
    inputType: text ? "insertText" : "deleteContentBackward",
    data: text || null,
    targetRanges: box instanceof HTMLTextAreaElement ? [] : selectedRanges(box),
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  if (box.dispatchEvent(event)) document.execCommand(text ? "insertText" : "delete", false, text);
}
