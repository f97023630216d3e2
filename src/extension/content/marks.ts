import type { Mark } from "../protocol.js";
import { type Box, is } from "./box.js";
import { rangeOf, readBox } from "./text.js";

const KINDS: Mark["kind"][] = ["stop", "doubt"];

const STYLES = `
  ::highlight(suresend-stop) {
    background-color: rgb(224 30 90 / 0.14);
    text-decoration: underline wavy #e01e5a 1.5px;
    text-underline-offset: 3px;
  }
  ::highlight(suresend-doubt) {
    background-color: rgb(236 178 46 / 0.16);
    text-decoration: underline dotted #c98a00 2px;
    text-underline-offset: 3px;
  }`;

const sheets = new WeakMap<Document, CSSStyleSheet>();

type MarkableTextArea = HTMLTextAreaElement & {
  createValueRange?(start: number, end: number): AbstractRange;
};

/** Older browsers cannot underline words in a text area. */
export function canMark(box: Box): boolean {
  return !is(box, "textarea") || "createValueRange" in box;
}

/** Underlines words without touching the editor's content. */
export function showMarks(box: Box, marks: Mark[]): void {
  const { ownerDocument: page } = box;
  const view = page.defaultView;
  if (!view) return;
  const sheet = sheets.get(page) ?? new view.CSSStyleSheet();
  if (!page.adoptedStyleSheets.includes(sheet)) {
    sheet.replaceSync(STYLES);
    sheets.set(page, sheet);
    page.adoptedStyleSheets.push(sheet);
  }

  const read = readBox(box);
  const place = (mark: Mark): AbstractRange | undefined =>
    is(box, "textarea")
      ? (box as MarkableTextArea).createValueRange?.(mark.start, mark.end)
      : rangeOf(read, mark);
  for (const kind of KINDS) {
    const ranges = marks.flatMap((mark) => (mark.kind === kind && place(mark)) || []);
    if (ranges.length > 0) view.CSS.highlights.set(`suresend-${kind}`, new view.Highlight(...ranges));
    else view.CSS.highlights.delete(`suresend-${kind}`);
  }
}

/** An editor may draw the same text with new nodes, which collapses the marks on the old ones. */
export function marksAreLost(box: Box): boolean {
  const highlights = box.ownerDocument.defaultView?.CSS.highlights;
  return KINDS.some((kind) =>
    [...(highlights?.get(`suresend-${kind}`) ?? [])].some((range) => range.collapsed),
  );
}
