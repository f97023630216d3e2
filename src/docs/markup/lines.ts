import type { Span } from "../../engine/reading.js";

/** A line's content, without its indentation, quote marks and trailing space. */
export interface SourceLine extends Span {
  text: string;
  indent: number;
  quoted: boolean;
}

export function* linesOf(text: string): Generator<SourceLine> {
  const ends = /\r\n?|\n|$/g;
  for (let start = 0; start < text.length; start = ends.lastIndex) {
    const raw = text.slice(start, ends.exec(text)?.index);
    const margin = /^\s*(?:>(?![=\d]| ?[$€£]?\d+ ?\S* ?:)\s*){0,9}/.exec(raw)?.[0] ?? "";
    const content = raw.slice(margin.length).trimEnd();
    const indent = margin
      .slice(margin.lastIndexOf(">") + 1)
      .replaceAll("\t", "    ")
      .replaceAll("\v", "").length;
    yield {
      start: start + margin.length,
      end: start + margin.length + content.length,
      text: content,
      indent,
      quoted: margin.includes(">"),
    };
    if (start + raw.length === text.length) return;
  }
}

/** Gives the line, from 1, of offsets that are asked for in rising order. */
export function lineCounter(text: string): (offset: number) => number {
  const ends = /\r\n?|\n/g;
  let line = 1;
  let next = ends.exec(text);
  return (offset) => {
    for (; next && next.index < offset; next = ends.exec(text)) line++;
    return line;
  };
}

export const GOES_ON =
  /(?:[,(&/-]|(?:^|\s)(?:\p{Ll}{1,3}|with|within|from|than|your|after|before|dans|sous|pour|avec|vers))$/u;
const LABELLED = /^(?:\*\*|__)?[\p{Lu}\d][^:.!?]{0,40}:(?:\*\*|__)?\s/u;

/** Joins hard-wrapped lines, and keeps apart those that each say their own thing. */
export function unwrap(lines: SourceLine[]): Span[] {
  const width = lines.reduce((widest, line) => Math.max(widest, line.text.length), 0);
  const wrapped = lines.some((line, index) => index > 0 && /^\p{Ll}/u.test(line.text));
  const runs: Span[] = [];
  lines.forEach((line, index) => {
    const above = lines[index - 1]?.text ?? "";
    const run = runs.at(-1);
    const full = wrapped ? above.length > width * 0.6 : above.length >= 60 && width <= 125;
    const continues = !/^(?:\*\*|__)?\p{Lu}/u.test(line.text) || GOES_ON.test(above.slice(-12)) || full;
    const labelled = LABELLED.test(line.text) && (!wrapped || LABELLED.test(above));
    if (run && continues && !labelled && !/(?:\\|<br ?\/?>)$/i.test(above.slice(-6))) run.end = line.end;
    else runs.push({ start: line.start, end: line.end - Number(line.text.endsWith("\\")) });
  });
  return runs;
}
