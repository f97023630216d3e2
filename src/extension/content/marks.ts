import type { Mark } from "../protocol.js";
import type { Box } from "./box.js";
import { rangeOf, readBox } from "./text.js";

const KINDS: Mark["kind"][] = ["stop", "doubt"];

type MarkableTextArea = HTMLTextAreaElement & {
  createValueRange?(start: number, end: number): AbstractRange;
};

/** Older browsers cannot underline words in a text area. */
export function canMark(box: Box): boolean {
  return !(box instanceof HTMLTextAreaElement) || "createValueRange" in box;
}

/** Underlines words without touching the editor's content. */
export function showMarks(box: Box, marks: Mark[]): void {
  const read = readBox(box);
  const place = (mark: Mark): AbstractRange | undefined =>
    box instanceof HTMLTextAreaElement
      ? (box as MarkableTextArea).createValueRange?.(mark.start, mark.end)
      : rangeOf(read, mark);
  for (const kind of KINDS) {
    const ranges = marks.flatMap((mark) => (mark.kind === kind && place(mark)) || []);
    if (ranges.length > 0) CSS.highlights.set(`suresend-${kind}`, new Highlight(...ranges));
    else CSS.highlights.delete(`suresend-${kind}`);
  }
}

/** An editor may draw the same text with new nodes, which collapses the marks on the old ones. */
export function marksAreLost(): boolean {
  return KINDS.some((kind) =>
    [...(CSS.highlights.get(`suresend-${kind}`) ?? [])].some((range) => range.collapsed),
  );
}
