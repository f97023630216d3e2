import type { Span } from "../../engine/reading.js";
import { blankHidden } from "../markup/hidden.js";
import { CONTAINER, HOLE, NO_VALUE } from "../markup/marks.js";
import { tickOf } from "../markup/ticks.js";
import { MappedText } from "./mapped-text.js";
import { type Meaning, meaningOf } from "./meaning.js";
import type { Prop } from "./props.js";
import { type Dialect, findTags, pairTags, type Tag } from "./tags.js";

type Component = Extract<Meaning, { is: "component" }>;

/** A prop this long is prose, whose sentences are quoted one by one. */
const PROSE = 60;
/** Most wrappers only lay a page out. One such as `<EnterpriseOnly>` says whom its text is for. */
const NAMES_A_LIMIT = /\b(?:only|plans?|tiers?|editions?|roles?|beta|deprecated)\b/;
const CODE_FENCE = "`".repeat(9);

/** A doc as Markdown without tags, and the tags whose words could not be known. */
export function render(source: string, dialect: Dialect): { rendered: MappedText; gaps: Span[] } {
  const text = blankHidden(source)
    .replaceAll(CONTAINER, " ")
    .replaceAll(NO_VALUE, HOLE.padEnd(NO_VALUE.length, "\u200B"));
  const renderer = new Renderer(text, dialect);
  return { rendered: renderer.rendered, gaps: renderer.gaps };
}

class Renderer {
  readonly rendered: MappedText;
  readonly gaps: Span[] = [];
  readonly #pairs: Map<Tag, Tag>;
  /** What to write for a closing tag. */
  readonly #endings = new Map<Tag, string>();
  /** The open conditions: whether each holds whole blocks. */
  readonly #conditions: { until: number; isBlock: boolean }[] = [];
  #done = 0;

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
  ) {
    const tags = findTags(text, dialect);
    this.rendered = new MappedText(text);
    this.#pairs = pairTags(tags);
    for (const tag of tags) if (tag.start >= this.#done) this.#take(tag);
    this.rendered.copy(this.#done, text.length);
  }

  #take(tag: Tag): void {
    const closing = this.#pairs.get(tag);
    const ending = this.#endings.get(tag);
    const meaning = meaningOf(this.text, tag, closing !== undefined, this.dialect);
    const written = this.text.slice(tag.start, tag.end);
    const isOddHtml = tag.syntax === "html" && /<%|=\{|\n/.test(written) && written.includes("=");
    if (ending === undefined && meaning.is === "text" && !isOddHtml) return;
    this.rendered.copy(this.#done, tag.start);
    this.#done = tag.end;
    if (ending !== undefined) this.#write(ending, tag);
    else if (meaning.is === "text")
      this.#write(`<${written.slice(1, -1).replace(/<%.*?%>|[<>\r\n]/gs, " ")}>`, tag);
    else if (meaning.is === "gap") this.#gap(tag, HOLE);
    else if (meaning.is === "otherwise") this.#otherwise(tag);
    else if (meaning.is === "condition" && closing) this.#condition(tag, closing);
    else if (meaning.is === "heading" && closing) this.#heading(tag, closing);
    else if (meaning.is === "table" && closing) this.#table(tag, closing);
    else if (meaning.is === "code" && closing) this.#code(tag, closing);
    else if (meaning.is === "component" && closing) this.#container(tag, closing, meaning);
    else if (meaning.is === "component") this.#single(tag, meaning);
  }

  #write(words: string, source: Span): void {
    this.rendered.write(words, source);
  }

  #gap(tag: Tag, words: string): void {
    this.gaps.push(tag);
    this.#write(words, tag);
  }

  #before({ start }: Span): string {
    return (
      /[^\r\n]*$/.exec(
        this.text
          .slice(Math.max(0, start - 200), start)
          .split("\n")
          .at(-1) ?? "",
      )?.[0] ?? ""
    );
  }

  /** Whether nothing but other tags shares its lines. */
  #standsAlone(first: Tag, last: Tag): boolean {
    const [after = ""] = this.text.slice(last.end, last.end + 200).split(/[\r\n]/, 1);
    const isBare = (side: string): boolean => /^[\s>]*$/.test(side.replace(/<[^<>]*>|\{[{%].*?[%}]\}/g, ""));
    const spansLines =
      first !== last && /^\s*$/.test(this.text.slice(first.end, first.end + 40).split("\n", 1)[0] ?? "");
    return isBare(this.#before(first)) && (isBare(after) || spansLines);
  }

  /** A line that starts or ends a container. What follows on the tag's line keeps its indentation. */
  #line(words: string, tag: Tag): string {
    return `\n${CONTAINER}${words}\n${/^[ \t]*/.exec(this.#before(tag))?.[0]}`;
  }

  #condition(tag: Tag, closing: Tag): void {
    // One that reaches past a sentence is set apart, so that each of its sentences has the hole.
    const isBlock =
      this.#standsAlone(tag, closing) || /[.!?]\s+\S/.test(this.text.slice(tag.end, closing.start));
    this.#conditions.push({ until: closing.start, isBlock });
    this.#gap(tag, isBlock ? this.#line("unsure", tag) : HOLE);
    this.#endings.set(closing, isBlock ? this.#line("end", closing) : "");
  }

  #otherwise(tag: Tag): void {
    while ((this.#conditions.at(-1)?.until ?? tag.start) < tag.start) this.#conditions.pop();
    this.#write(this.#conditions.at(-1)?.isBlock ? "\n\n" : ` ${HOLE}`, tag);
  }

  /** HTML's headings may take several lines, or share one. */
  #heading(tag: Tag, closing: Tag): void {
    const inside = this.text.slice(tag.end, closing.start);
    if (/\||<t[dh]/.test(this.#before(tag)) || inside.length > 5000) return;
    this.#write(`\n${"#".repeat(Number(tag.name[1]))} `, tag);
    this.#endings.set(closing, "\n");
    if (!inside.includes("\n")) return;
    this.#write(inside.replace(/<%.*?%>|\{\{.*?\}\}/gs, HOLE).replace(/\s+/g, " "), {
      start: tag.end,
      end: closing.start,
    });
    this.#done = closing.start;
  }

  #table(tag: Tag, closing: Tag): void {
    this.#write(this.#line("table", tag), tag);
    this.#endings.set(closing, this.#line("end", closing));
  }

  #code(tag: Tag, closing: Tag): void {
    const inside = this.text.slice(tag.end, closing.start);
    const [, opening = "", code = ""] =
      /^(\s*(?:<code[^<>]*>|\{`)?)(.*?)(?:<\/code>|`\})?$/s.exec(inside.trimEnd()) ?? [];
    if (!this.#standsAlone(tag, closing) || /^\{\w+[(.}]|^```/.test(code)) return;
    this.#write(`\n${CODE_FENCE}code\n`, tag);
    this.rendered.copy(tag.end + opening.length, tag.end + opening.length + code.length);
    this.#write(`\n${CODE_FENCE}\n`, closing);
    this.#done = closing.end;
  }

  #container(tag: Tag, closing: Tag, { name, props, title, kind, through }: Component): void {
    this.#done = through ?? tag.end;
    const said =
      props.length > 0 || (!title && NAMES_A_LIMIT.test(name)) ? describe(title ? "" : name, props) : "";
    if (
      tag.syntax !== "directive" &&
      !through &&
      !(kind && tag.syntax === "html" && !this.#before(tag).includes("|")) &&
      !this.#standsAlone(tag, closing)
    ) {
      const aside = [title?.value, said].filter(Boolean).join("; ");
      this.#write(kind && tag.syntax === "html" ? " " : "", tag);
      this.#endings.set(closing, aside ? ` (${aside})` : "");
      return;
    }
    const isLong = said.length > 2 * PROSE;
    this.#write(`\n${CONTAINER}${kind ?? "panel"} `, tag);
    if (title && /[\r\n]/.test(title.value)) this.#write(title.value.replace(/\s+/g, " "), title);
    else if (title) this.rendered.copy(title.start, title.end);
    if (said && !isLong) this.#write(title ? ` (${said})` : said, tag);
    this.#write(`\n${/^[ \t]*/.exec(this.#before(tag))?.[0]}`, tag);
    if (isLong) this.#prose(tag, title ? "" : name, props);
    this.#endings.set(closing, this.#line("end", closing));
  }

  #single(tag: Tag, { name, props, kind, incomplete }: Component): void {
    if (incomplete && props.length > 0) this.gaps.push(tag);
    const alone = this.#standsAlone(tag, tag);
    const tick = tickOf(this.text.slice(tag.start, tag.end));
    if (tick && /\||<td/.test(this.#before(tag))) this.#write(tick, tag);
    else if (/\bicon\b/.test(name) || (!name && props.length === 0)) this.#write("", tag);
    else if (props.length === 0) {
      // Beside a name, a bare component is a badge. Elsewhere it stands for words of its own.
      const isBadge =
        !alone &&
        (/^[ \t]*(?:[\r\n|<{]|$)/.test(this.text.slice(tag.end, tag.end + 20)) ||
          /^\W*\S+(?:\*\*|`) $/.test(this.#before(tag)));
      if (isBadge || (alone && kind))
        this.#write(alone ? this.#note(kind, describe(name, []), tag) : `(${name})`, tag);
      else this.#gap(tag, HOLE);
    } else if (!alone) this.#write(name ? `(${describe(name, props)})` : describe("", props), tag);
    else if (props.some(({ value, opensItem }) => value.length > PROSE || opensItem)) {
      this.#write(this.#line(kind ?? "component", tag), tag);
      this.#prose(tag, name, props);
      this.#write(this.#line("end", tag), tag);
    } else this.#write(this.#note(kind, describe(name, props), tag), tag);
  }

  #note(kind: string | undefined, words: string, tag: Tag): string {
    return this.#line(kind ?? "component", tag) + words + this.#line("end", tag);
  }

  /** Props one after another, each quoted from its own place, and a paragraph for each item of a list. */
  #prose(tag: Tag, name: string, props: Prop[]): void {
    props.forEach((prop, index) => {
      const before = props[index - 1];
      const place = { start: prop.start, end: prop.start };
      const joint = before && /[.!?]$/.test(before.value) ? " " : "; ";
      if (before) this.#write(prop.opensItem ? "\n\n" : joint, { start: before.end, end: before.end });
      else if (name && !prop.opensItem) this.#write(`${describe(name, [])}: `, place);
      this.#write(prop.key ? `${prop.key}: ` : "", place);
      this.rendered.copy(prop.start, prop.end);
    });
    this.#write("\n\n", { start: tag.end, end: tag.end });
  }
}

/** "Plan note: feature: Exports; plan: Pro". */
function describe(name: string, props: Prop[]): string {
  const said = props
    .map(({ key, value }) => (key ? `${key}: ${value}` : value).replace(/\s+/g, " "))
    .join("; ");
  return [name.charAt(0).toUpperCase() + name.slice(1), said].filter(Boolean).join(": ");
}
