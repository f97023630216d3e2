import type { Span } from "../../engine/reading.js";

const FENCE_LINE = /^[ \t\v>]*(?:[-*+] +|\d{1,3}[.)] +)?(`{3,}(?=[^`\r\n]*$)|~{3,}(?=[ \w-]*\r?$))(.*)/gm;

export interface Fenced extends Span {
  language: string;
  /** The lines between the fences. */
  inside: Span;
}

/** The fenced blocks, in order. A fence that is never closed opens none, so it cannot swallow the page. */
export function fencedBlocks(text: string): Fenced[] {
  const blocks: Fenced[] = [];
  let open: RegExpExecArray | undefined;
  for (const found of text.matchAll(FENCE_LINE)) {
    const [line, fence = "", rest = ""] = found;
    if (!open) open = found;
    else if (fence.startsWith(open[1] ?? "") && !/^\s*\w/.test(rest)) {
      blocks.push({
        start: open.index,
        end: found.index + line.length - rest.length,
        language: /[\w-]+/.exec(open[2] ?? "")?.[0].toLowerCase() ?? "",
        inside: { start: open.index + open[0].length, end: found.index },
      });
      open = undefined;
    }
  }
  return blocks;
}

/** Finds the span around each offset, for offsets that are asked for in rising order. */
export function spanFinder<T extends Span>(spans: T[]): (offset: number) => T | undefined {
  let next = 0;
  return (offset) => {
    while ((spans[next]?.end ?? Number.POSITIVE_INFINITY) <= offset) next++;
    const span = spans[next];
    return span && span.start <= offset ? span : undefined;
  };
}

/** People also fence the wording of a reply, whose sentences run over its lines. */
export function holdsProse(text: string, { language, inside }: Fenced): boolean {
  const content = text.slice(inside.start, inside.end);
  return (
    /^(?:|te?xt|plain(?:text)?|md|markdown)$/.test(language) &&
    /(?:\p{L}+,? ){4}\S+[.!?]\s/u.test(content) &&
    !/[=_<>\\]|--|^\s*[$#] |\.\.\./m.test(content)
  );
}
