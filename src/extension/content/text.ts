import type { Span } from "../protocol.js";
import type { Box } from "./box.js";

/** Where part of the text comes from: a text node, or the address behind a link. */
interface Piece extends Span {
  node: Text | HTMLAnchorElement;
}

export interface BoxText {
  text: string;
  pieces: Piece[];
}

/** The box as plain text. A link's address follows its words in brackets, so that it is checked too. */
export function readBox(box: Box): BoxText {
  if (box instanceof HTMLTextAreaElement) return { text: box.value, pieces: [] };
  const pieces: Piece[] = [];
  let text = "";
  const atLineStart = (): boolean => text === "" || text.endsWith("\n");
  const add = (node: Piece["node"], words: string): void => {
    pieces.push({ node, start: text.length, end: text.length + words.length });
    text += words;
  };

  const visit = (parent: Element): void => {
    const { display, whiteSpaceCollapse } = getComputedStyle(parent);
    if (display === "none") return;
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    if (parent instanceof HTMLBRElement || (isBlock && !atLineStart())) text += "\n";
    for (const child of parent.childNodes) {
      if (child instanceof Element) visit(child);
      if (!(child instanceof Text)) continue;
      if (whiteSpaceCollapse !== "collapse") add(child, child.data);
      else if (child.data.trim() || !atLineStart()) add(child, child.data.replace(/[\t\n\r]/g, " "));
    }
    const address = hiddenAddress(parent);
    if (address) add(parent as HTMLAnchorElement, ` (${address})`);
    if (isBlock && !atLineStart()) text += "\n";
  };
  visit(box);
  return { text, pieces };
}

function hiddenAddress(link: Element): string | undefined {
  if (!(link instanceof HTMLAnchorElement) || !/^(https?|mailto):/.test(link.href)) return undefined;
  const bare = (address: string): string => address.trim().replace(/^(https?:\/\/|mailto:)|\/$/g, "");
  return bare(link.textContent ?? "") === bare(link.href) ? undefined : link.href.replace(/^mailto:/, "");
}

/** A span that begins or ends in a link's address takes in the link's words. */
export function rangeOf({ pieces }: BoxText, { start, end }: Span): Range | undefined {
  const last = pieces.findLast((piece) => piece.start < end) ?? pieces[0];
  const touching = pieces.filter((piece) => piece.start <= start && start <= piece.end);
  const first = start === end ? last : (touching.at(-1) ?? pieces.find((piece) => piece.start > start));
  if (!first || !last) return undefined;
  const within = (piece: Piece, offset: number): number =>
    Math.max(0, Math.min(offset, piece.end) - piece.start);

  const range = new Range();
  if (first.node instanceof Text) range.setStart(first.node, within(first, start));
  else if (start >= first.end) range.setStartAfter(first.node);
  else range.setStartBefore(first.node);
  // A span that ends with a line break reaches the start of the next line.
  const closing = end > last.end ? (pieces.find((piece) => piece.start === end) ?? last) : last;
  if (closing.node instanceof Text) range.setEnd(closing.node, within(closing, end));
  else range.setEndAfter(closing.node);
  return range;
}

/** Typing over a link's words cannot change where it leads. */
export function touchesAddress({ pieces }: BoxText, { start, end }: Span): boolean {
  return pieces.some((piece) => !(piece.node instanceof Text) && piece.start < end && start < piece.end);
}
