import { lineCounter } from "../markup/lines.js";

const START = "<!-- included -->";
const END = "<!-- /included -->";
const MARK = /<!-- (\/?)included -->/g;

/** A partial's lines between two comments, by which a stored version still knows its file's own lines. */
export function markIncluded(text: string): string {
  return `${START}\n${text.replace(MARK, "")}\n${END}`;
}

/** Gives the line in the doc's file, for offsets in rising order. What was included is on the line of its tag. */
export function ownLineCounter(text: string): (offset: number) => number {
  const lineAt = lineCounter(text);
  const marks = [...text.matchAll(MARK)].reverse();
  let skipped = 0;
  let openedOn: number | undefined;
  return (offset) => {
    for (let mark = marks.at(-1); mark && mark.index <= offset; mark = marks.at(-1)) {
      const line = lineAt(mark.index);
      if (mark[1]) skipped += line - (openedOn ?? line);
      openedOn = mark[1] ? undefined : line;
      marks.pop();
    }
    return (openedOn ?? lineAt(offset)) - skipped;
  };
}
