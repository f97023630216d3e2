import type { DocSentence } from "../doc.js";
import { type Block, blocksOf } from "./blocks.js";
import { blankHidden } from "./hidden.js";
import { type LinkTargets, plainText } from "./inline.js";
import { lineCounter } from "./lines.js";
import { cutUp, sentencesOf } from "./sentences.js";
import { isStatusLine } from "./status.js";
import { readRows } from "./tables.js";

/** A paragraph, list item or table row, in its place. Those of one section share one `headings` array. */
export interface Paragraph {
  headings: string[];
  lead: DocSentence[];
  sentences: DocSentence[];
  /** It opens with a label in bold, which its later sentences depend on. */
  labelled?: boolean;
}

const MAX_LEADS = 4;
const MAX_HEADING = 200;
const MAX_ROW = 3000;
/** It is unfinished, opens with a scope, or points ahead. */
const LEADS_IN =
  /[^.!?"”)]$|^(?:for|if|when|on|in|with|pour|si|en|avec) |\b(?:follow|below|these|here (?:is|are)|table|list|suivant|ci-dessous|ci-après|voici|ces )/i;
const NUMBERING = /^(?:(?:article|section|step|part|étape|chapitre) )?[\d.]+/i;

/** A doc's paragraphs, each with the headings, parent bullets and lead-in above it. */
export function* outline(source: string): Generator<Paragraph> {
  const text = blankHidden(source);
  const targets = linkTargets(text);
  const lineAt = lineCounter(source);
  let stack: { level: number; text: string }[] = [];
  let headings: string[] = [];
  /** A heading with nothing under it yet. If nothing comes, it was a statement. */
  let bare: Paragraph | undefined;
  let parents: { indent: number; sentences: DocSentence[] }[] = [];
  let leadIn: { sentence: DocSentence; used: boolean } | undefined;

  function leadOf(block: Extract<Block, { indent: number }>): DocSentence[] {
    parents = parents.filter((parent) => parent.indent < block.indent).slice(-MAX_LEADS);
    const listed = block.kind === "table" || block.item || parents.length > 0;
    if (leadIn && !listed && (leadIn.used || !leadIn.sentence.text.endsWith(":"))) leadIn = undefined;
    if (leadIn) leadIn.used = true;
    return [...(leadIn ? [leadIn.sentence] : []), ...parents.flatMap((parent) => parent.sentences)].slice(
      -MAX_LEADS,
    );
  }

  for (const block of blocksOf(text)) {
    if (block.kind === "heading" || block.kind === "end") {
      if (bare && block.level <= (stack.at(-1)?.level ?? 0)) yield bare;
      stack = stack.filter((above) => above.level < block.level);
      const words = block.kind === "heading" ? plainText(text.slice(block.start, block.end), targets) : "";
      if (words) stack.push({ level: block.level, text: words.replace(/ ?:$/, "").slice(0, MAX_HEADING) });
      headings = stack.map((above) => above.text);
      [bare, parents, leadIn] = [undefined, [], undefined];
      if (block.kind === "end" || !words) continue;
      bare = {
        headings,
        lead: [],
        sentences: [{ start: block.start, end: block.end, line: lineAt(block.start), text: words }],
      };
      // Only sentences can be quoted, so a heading that states something is one too.
      if (/\d/.test(words.replace(NUMBERING, "")) || words.length > 100 || isStatusLine(words)) {
        yield bare;
        bare = undefined;
      }
      continue;
    }
    bare = undefined;
    const lead = leadOf(block);
    if (block.kind === "table") {
      let rowLead = lead;
      for (const { heads, text: words, start, end } of readRows(block.rows, targets)) {
        const line = lineAt(start);
        const pieces = [...cutUp(words, { start: 0, end: words.length }, MAX_ROW)];
        const sentences = pieces.map((piece) => ({
          start,
          end,
          line,
          text: words.slice(piece.start, piece.end),
        }));
        yield { headings, lead: heads ? lead : rowLead, sentences };
        if (heads) rowLead = [...lead, ...sentences.slice(0, 1)];
      }
      continue;
    }
    let first: DocSentence | undefined;
    let last: DocSentence | undefined;
    for (const run of block.runs) {
      for (const sentences of sentencesOf(text, run, targets, lineAt)) {
        first ??= sentences[0];
        last = sentences.at(-1) ?? last;
        if (sentences.length > 0) yield { headings, lead, sentences, labelled: block.opensBold };
      }
    }
    if (!first || !last) continue;
    const introduces = last.text.endsWith(":");
    if (block.item) {
      parents.push({
        indent: block.indent,
        sentences: introduces && last !== first ? [first, last] : [first],
      });
    } else if (parents.length === 0)
      leadIn = LEADS_IN.test(last.text) ? { sentence: last, used: false } : undefined;
    else if (introduces) parents.push({ indent: block.indent - 0.5, sentences: [last] });
  }
  if (bare) yield bare;
}

function linkTargets(text: string): LinkTargets {
  const definitions = text.matchAll(/^ {0,3}\[([^\]\n]{1,80})\]:[ \t]*(\S+)/gm);
  return new Map([...definitions].map(([, name = "", target = ""]) => [name.toLowerCase(), target]));
}
