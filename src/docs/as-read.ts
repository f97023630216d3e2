import type { LeftOut } from "../engine/doc-meta.js";
import type { DocSentence, Passage } from "./doc.js";

/** A doc's passages for a person to look over: each sentence after its line number, under what goes with it. */
export function* linesAsRead(passages: Passage[]): Generator<string> {
  let above: string[] = [];
  for (const [index, { headings, status, notes, lead, sentences }] of passages.entries()) {
    if (index > 0) yield "";
    if (headings.join("\n") !== above.join("\n")) yield `# ${headings.join(" > ") || "(no heading)"}`;
    above = headings;
    const own = new Set(sentences.map(({ start }) => start));
    const context = [...status, ...notes, ...lead].filter(({ start }) => !own.has(start));
    const lines = [...new Set(context.map(({ line }) => line))].sort((a, b) => a - b);
    if (lines.length > 0) yield `(read with ${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")})`;
    yield* sentences.map(sentenceLine);
  }
}

function sentenceLine({ line, text, hole }: DocSentence): string {
  return `${String(line).padStart(4)}  ${text}${hole ? "  (decides nothing)" : ""}`;
}

export function leftOutLine({ what, line }: LeftOut): string {
  return line ? `Line ${line}: ${what}` : what;
}
