import type { Span } from "../../engine/reading.js";
import type { DocSentence } from "../doc.js";
import { calloutKind, HOLE, labelKind } from "../markup/marks.js";
import { ownLineCounter } from "../templates/included.js";
import type { MappedText } from "../templates/mapped-text.js";
import { render } from "../templates/render.js";
import type { Dialect } from "../templates/tags.js";
import { blocksOf, type MarkdownBlock } from "./blocks.js";
import { type LinkTargets, plainText } from "./inline.js";
import { cutUp, type Sentence, sentencesOf } from "./sentences.js";
import { isStatusLine } from "./status.js";
import { readRows } from "./tables.js";

/** A paragraph, list item or table row, in its place. Those of one section share one `headings` array. */
export interface Paragraph {
  headings: string[];
  lead: DocSentence[];
  sentences: DocSentence[];
  /** It opens with a label in bold, which its later sentences depend on. */
  labelled?: boolean;
  /** It is an item, a row or code, and no paragraph of prose. */
  listed?: boolean;
  code?: boolean;
  /** Shared by the paragraphs of one callout or component. Only a callout has a kind. */
  callout?: { kind?: string };
}

/** A callout, a tab or fold-out (`panel`), a component, or what a template shows only sometimes (`unsure`). */
interface Container {
  role: string;
  callout?: { kind?: string };
  title?: DocSentence;
}

interface Heading {
  level: number;
  text: string;
  /** The innermost container that it stands in, or is the title of. */
  within?: Container;
  hole?: boolean;
}

const MAX_LEADS = 4;
const MAX_HEADING = 200;
const MAX_ROW = 3000;
const MAX_CONTAINERS = 12;
/** No heading ends a panel; only its closing tag does. */
const PANEL = 0;
/** It is unfinished, opens with a scope, or points ahead. */
const LEADS_IN =
  /[^.!?"”)]$|^(?:for|if|when|on|in|with|to|pour|si|en|avec) |\b(?:follow|below|these|steps|here(?: is| are|['’]s)|table|list|suivant|ci-dessous|ci-après|voici|ces )/i;
const NUMBERING = /^(?:(?:article|section|step|part|étape|chapitre) )?[\d.]+/i;

/** A doc's paragraphs, each with the headings, parent bullets and lead-in above it. `source` is the doc's text. */
export function* outline(source: string, dialect: Dialect): Generator<Paragraph> {
  const { rendered } = render(source, dialect);
  const reader = new Outline(source, rendered);
  for (const block of blocksOf(rendered.text)) yield* reader.read(block);
  yield* reader.endSection();
}

class Outline {
  readonly #targets: LinkTargets;
  readonly #lineAt: (offset: number) => number;
  /** Where some boxes are ticked, an empty one is no rule; elsewhere it is a step of a checklist. */
  readonly #hasTicks: boolean;
  #stack: Heading[] = [];
  #headings: string[] = [];
  #containers: Container[] = [];
  /** A heading with nothing under it yet. If nothing comes, it was a statement. */
  #bare: Paragraph | undefined;
  #parents: { indent: number; sentences: DocSentence[] }[] = [];
  #leadIn: { sentence: DocSentence; used: boolean } | undefined;
  #lastCallout: Container["callout"];

  constructor(
    source: string,
    private readonly rendered: MappedText,
  ) {
    this.#targets = linkTargets(rendered.text);
    this.#lineAt = ownLineCounter(source);
    this.#hasTicks = /[-*+] \[[xX]\] |[☑☒]/.test(rendered.text);
  }

  *read(block: MarkdownBlock): Generator<Paragraph> {
    if (block.kind === "open") yield* this.#open(block);
    else if (block.kind === "close") yield* this.#close();
    else if (block.kind === "heading" || block.kind === "end") yield* this.#heading(block);
    else {
      this.#bare = undefined;
      if (block.kind === "table") yield* this.#table(block);
      else if (block.kind === "code") yield* this.#code(block);
      else yield* this.#text(block);
    }
  }

  *endSection(): Generator<Paragraph> {
    if (this.#bare) yield this.#bare;
    this.#bare = undefined;
  }

  /** A sentence of the rendered text, as one of the doc. */
  #place({ text, ...span }: Sentence): DocSentence {
    const { start, end } = this.rendered.sourceOf(span);
    const hole =
      text.includes(HOLE) ||
      this.#stack.some(({ hole }) => hole) ||
      (this.#hasTicks && text.startsWith("☐")) ||
      this.#containers.some(({ role }) => role === "unsure");
    return { start, end, line: this.#lineAt(start), text: withGaps(text), ...(hole && { hole }) };
  }

  #words({ start, end }: Span): string {
    return plainText(this.rendered.text.slice(start, end), this.#targets);
  }

  #paragraph(lead: DocSentence[], sentences: DocSentence[], more: Partial<Paragraph> = {}): Paragraph {
    const { callout, title } = this.#containers.findLast((container) => container.callout) ?? {};
    return { headings: this.#headings, lead: title ? [title, ...lead] : lead, sentences, callout, ...more };
  }

  #setHeadings(stack: Heading[]): void {
    const same = stack.length === this.#stack.length && stack.every((one, at) => one === this.#stack[at]);
    this.#stack = stack;
    if (!same) this.#headings = stack.map(({ text }) => text);
  }

  *#open(block: Extract<MarkdownBlock, { kind: "open" }>): Generator<Paragraph> {
    const { role, start, end } = block;
    const words = this.#words(block);
    const kind = calloutKind(role);
    const container: Container = { role, callout: kind || role === "component" ? { kind } : undefined };
    this.#containers = [...this.#containers.slice(-MAX_CONTAINERS), container];
    // A title that only repeats the kind says nothing more.
    if (!words || (kind && /^\W*\p{L}+\W*$/u.test(words) && labelKind(words))) return;
    if (kind) {
      const title = this.#place({ start, end, text: labelKind(words) ? words : `${kind}: ${words}` });
      this.#bare = undefined;
      yield this.#paragraph([], [title]);
      container.title = title;
      return;
    }
    this.#setHeadings([...this.#stack, { level: PANEL, text: headingOf(words), within: container }]);
    this.#bare = this.#paragraph([], [this.#place({ start, end, text: words })]);
    // Each tab of a step is under that step's lead-in.
    if (this.#leadIn) this.#leadIn.used = false;
    if (states(words)) yield* this.endSection();
  }

  /** The headings in a tab or fold-out end with it. Those in a wrapper with no title are the page's own. */
  #isPanel(container: Container | undefined): boolean {
    return (
      container?.role === "panel" &&
      this.#stack.some(({ within, level }) => within === container && level === PANEL)
    );
  }

  *#close(): Generator<Paragraph> {
    const container = this.#containers.pop();
    const isPanel = this.#isPanel(container);
    const isInside = ({ within, level }: Heading): boolean =>
      !!within && within === container && (isPanel || level === PANEL || level > 6 || !!within.callout);
    if (!this.#stack.some(isInside)) return;
    yield* this.endSection();
    this.#setHeadings(this.#stack.filter((heading) => !isInside(heading)));
  }

  *#heading(block: Extract<MarkdownBlock, { kind: "heading" | "end" }>): Generator<Paragraph> {
    const within = this.#containers.at(-1);
    // A heading in a callout or panel, or a bold line in any container, ends nothing outside it.
    const isLocal = within && (within.callout || block.level > 6 || this.#isPanel(within));
    const stays = (above: Heading): boolean =>
      above.level < block.level || (!!isLocal && above.within !== within);
    if (this.#stack.some((above) => !stays(above))) yield* this.endSection();
    const stack = this.#stack.filter(stays);
    const words = block.kind === "heading" ? this.#words(block) : "";
    if (within?.callout && block.kind === "heading") {
      const indent = this.#parents.at(-1)?.indent ?? -1;
      yield* this.#text({ kind: "text", runs: [block], indent: indent + 1, item: false, opensBold: true });
      return;
    }
    if (words) stack.push({ level: block.level, text: headingOf(words), within, hole: words.includes(HOLE) });
    this.#stack = stack;
    this.#headings = stack.map(({ text }) => text);
    [this.#bare, this.#parents, this.#leadIn] = [undefined, [], undefined];
    if (block.kind === "end" || !words) return;
    this.#bare = this.#paragraph([], [this.#place({ start: block.start, end: block.end, text: words })], {
      listed: true,
    });
    if (states(words)) yield* this.endSection();
  }

  #leadOf(block: Extract<MarkdownBlock, { indent: number }>): DocSentence[] {
    // Code belongs to the step above it, even when it is not indented.
    const indent =
      block.kind === "code" && this.#parents.length > 0
        ? Math.max(block.indent, (this.#parents[0]?.indent ?? 0) + 1)
        : block.indent;
    this.#parents = this.#parents.filter((parent) => parent.indent < indent).slice(-MAX_LEADS);
    const listed = block.kind !== "text" || block.item || this.#parents.length > 0;
    const leadIn = this.#leadIn;
    const isAside = this.#containers.some(({ callout }) => callout);
    if (leadIn && !listed && isAside) return [];
    if (leadIn && !listed && (leadIn.used || !leadIn.sentence.text.endsWith(":"))) this.#leadIn = undefined;
    if (leadIn) leadIn.used = true;
    const parents = this.#parents.flatMap((parent) => parent.sentences);
    return this.#leadIn
      ? [this.#leadIn.sentence, ...parents.slice(1 - MAX_LEADS)]
      : parents.slice(-MAX_LEADS);
  }

  *#table(block: Extract<MarkdownBlock, { kind: "table" }>): Generator<Paragraph> {
    const lead = this.#leadOf(block);
    let rowLead = lead;
    for (const { heads, text, start, end } of readRows(block.rows, this.#targets)) {
      const pieces = [...cutUp(text, { start: 0, end: text.length }, MAX_ROW)];
      const sentences = pieces.map((piece) =>
        this.#place({ start, end, text: text.slice(piece.start, piece.end) }),
      );
      yield this.#paragraph(heads ? lead : rowLead, sentences, { listed: true });
      if (heads) rowLead = [...lead, ...sentences.slice(0, 1)];
    }
  }

  *#code(block: Extract<MarkdownBlock, { kind: "code" }>): Generator<Paragraph> {
    const { text } = this.rendered;
    const sentences = block.lines
      .flatMap((line) => [...cutUp(text, line, MAX_ROW)])
      .map((span) => ({
        ...span,
        text: text
          .slice(span.start, span.end)
          .replace(/\\+\r?\n/g, " ")
          .replace(/\s+/g, " ")
          .trim(),
      }))
      .filter((line) => /[\p{L}\p{N}]/u.test(line.text))
      .map((line) => this.#place(line));
    if (sentences.length > 0)
      yield this.#paragraph(this.#leadOf(block), sentences, { listed: true, code: true });
  }

  *#text(block: Extract<MarkdownBlock, { kind: "text" }>): Generator<Paragraph> {
    const batches = this.#sentencesIn(block);
    const opening = batches.next().value;
    // A picture between two steps ends no list.
    if (!opening) return;
    const lead = this.#leadOf(block);
    const first = opening[0] as DocSentence;
    const { callout, title } = this.#containers.findLast((container) => container.callout) ?? {};
    // Its own lead-in has the label, but a step above the callout has not.
    const goesOn = lead.length > 0 && this.#lastCallout === callout;
    this.#lastCallout = callout;
    const isLabelled = title || labelKind(first.text) || goesOn || /^[^:]{0,40}\bnote: /.test(first.text);
    if (callout?.kind && !isLabelled) first.text = `${callout.kind}: ${first.text}`;
    let last = first;
    for (let sentences: DocSentence[] | undefined = opening; sentences; sentences = batches.next().value) {
      last = sentences.at(-1) ?? last;
      yield this.#paragraph(lead, sentences, { labelled: block.opensBold, listed: block.item });
    }
    const introduces = last.text.endsWith(":");
    if (block.item) {
      this.#parents.push({
        indent: block.indent,
        sentences: introduces && last !== first ? [first, last] : [first],
      });
    } else if (this.#parents.length > 0) {
      if (introduces) this.#parents.push({ indent: block.indent - 0.5, sentences: [last] });
    } else if (!callout || introduces) {
      this.#leadIn = LEADS_IN.test(last.text) ? { sentence: last, used: false } : undefined;
    }
  }

  *#sentencesIn({
    runs,
    emptyBox,
  }: Extract<MarkdownBlock, { kind: "text" }>): Generator<DocSentence[], undefined> {
    for (const run of runs) {
      for (const batch of sentencesOf(this.rendered.text, run, this.#targets)) {
        if (batch.length === 0) continue;
        yield batch.map((sentence) =>
          this.#place(emptyBox ? { ...sentence, text: `☐ ${sentence.text}` } : sentence),
        );
      }
    }
  }
}

function withGaps(text: string): string {
  return text.replaceAll(HOLE, "[…]");
}

function headingOf(words: string): string {
  return withGaps(words).replace(/ ?:$/, "").slice(0, MAX_HEADING);
}

/** Only sentences can be quoted, so a heading that states something is one too. */
function states(heading: string): boolean {
  return /\d/.test(heading.replace(NUMBERING, "")) || heading.length > 100 || isStatusLine(heading);
}

function linkTargets(text: string): LinkTargets {
  const definitions = text.matchAll(/^ {0,3}\[([^\]\n]{1,80})\]:[ \t]*(\S+)/gm);
  return new Map([...definitions].map(([, name = "", target = ""]) => [name.toLowerCase(), target]));
}
