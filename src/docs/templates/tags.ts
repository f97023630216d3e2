import type { Span } from "../../engine/reading.js";
import type { Doc } from "../doc.js";
import { bodyStart } from "../front-matter.js";
import { fencedBlocks, spanFinder } from "../markup/code.js";

/** A tag of a template language or of HTML. Nothing in it is ever run. */
export interface Tag extends Span {
  /** `liquid` is also Markdoc and GitBook; an `output` is `{{ x }}` or MDX's `{x}`; a `directive` is `:::note`. */
  syntax: "html" | "component" | "liquid" | "hugo" | "erb" | "output" | "directive";
  /** Empty for an output, and for a closing tag that does not say what it closes. */
  name: string;
  /** What follows the name, up to the delimiter. */
  args: Span;
  closes: boolean;
  /** It can have no closing tag. */
  single: boolean;
  inCode: boolean;
}

/** Which tags a text may hold, besides HTML, components and directives. */
export interface Dialect {
  /** Liquid, Markdoc, Hugo and ERB. */
  templates: boolean;
  /** MDX's `{x}`. */
  expressions: boolean;
  /** It is ERB, which is run in code blocks too. */
  erb: boolean;
}

const MAX_TAG = 20_000;
const OPENER =
  /\\[<{`]|(`{1,2})[^`\n]{1,500}\1|<%|--8<--(?= +["'])|\{[{%]?|<\/?[a-zA-Z][\w.:-]{0,60}(?=[\s/>])|(?<=^[ \t\v]{0,40}):{3,9}/gm;
const VOID_TAG = /^(?:img|br|hr|input|meta|link|source)$/;
const RAW = /^\{%-?\s*raw\s*-?%\}$/;

/** A quick test, which spares most docs the search for tags. */
export function mayHoldTags(text: string): boolean {
  return /\{|<%|<[A-Z]|class="expression"|--8<--/.test(text);
}

export function dialectOf(path: string, text: string): Dialect {
  const templates =
    /\.(?:md|markdown|mdown|mdx|mdoc|markerb|erb|liquid)$/i.test(path) ||
    (/\.html?$/i.test(path) && bodyStart(text) > 0);
  const imports = /^import .* from ["'](?:@site|@theme|\.{1,2})\//m.test(text);
  return { templates, erb: /erb$/i.test(path), expressions: /\.mdx$/i.test(path) || (templates && imports) };
}

/** A macro's placeholders are for the help desk to fill in, and are part of its wording. */
export function dialectOfDoc({ path, text, meta }: Doc): Dialect {
  return dialectOf(meta.kind === "macro" ? "" : path, text);
}

/** The tags of a text, in order. In code, only templates' tags are found. */
export function findTags(text: string, dialect: Dialect): Tag[] {
  const tags: Tag[] = [];
  const fenceAt = spanFinder(fencedBlocks(text));
  const scanner = new Scanner(text);
  const openers = new RegExp(OPENER);
  let spanEnd = 0;
  for (let found = openers.exec(text); found; found = openers.exec(text)) {
    const [opener] = found;
    const start = found.index;
    if (opener.startsWith("\\")) continue;
    if (opener.startsWith("`")) {
      if (start >= spanEnd) spanEnd = openers.lastIndex;
      openers.lastIndex = start + (found[1]?.length ?? 1);
      continue;
    }
    const inCode = start < spanEnd || fenceAt(start) !== undefined;
    const isTemplate = /^(?:<%|\{[{%]|--8)/.test(opener);
    if (isTemplate ? !dialect.templates : inCode || (opener === "{" && !dialect.expressions)) continue;
    const tag = isTemplate ? scanner.template(start) : scanner.markup(start, opener);
    if (!tag) continue;
    tags.push({ ...tag, inCode });
    const isRaw = RAW.test(text.slice(start, tag.end));
    openers.lastIndex = isRaw ? Math.max(tag.end, scanner.next(/\{%-?\s*endraw/g, tag.end)) : tag.end;
  }
  return tags;
}

type Found = Omit<Tag, "inCode"> | undefined;

class Scanner {
  /** Where each pattern is next found, so that a text full of openers is searched once. */
  readonly #next = new Map<string, number>();
  /** Characters that may still be spent on tags that turn out to have no end. */
  #patience = 50 * MAX_TAG;

  constructor(private readonly text: string) {}

  /** -1 when there is no more. */
  next(pattern: RegExp, from: number): number {
    const known = this.#next.get(pattern.source);
    if (known !== undefined && (known < 0 || known >= from)) return known;
    pattern.lastIndex = from;
    const at = pattern.exec(this.text)?.index ?? -1;
    this.#next.set(pattern.source, at);
    return at;
  }

  template(start: number): Found {
    const opener = this.text.slice(start, start + 2);
    if (opener === "--") return this.#snippet(start);
    const close = this.next(opener === "<%" ? /%>/g : opener === "{%" ? /%\}/g : /\}\}/g, start + 2);
    if (close < 0 || close - start > MAX_TAG) return undefined;
    const inner = this.text.slice(start + 2, close);
    const isHugo = opener === "{{" && /^[<%]/.test(inner);
    const syntax = opener === "<%" ? "erb" : opener === "{%" ? "liquid" : isHugo ? "hugo" : "output";
    if (syntax === "output" && /\n\s*\n/.test(inner)) return undefined;
    const content = inner.replace(isHugo ? /[>%]$/ : /-$/, "").trimEnd();
    const named = syntax === "liquid" || isHugo;
    const [head = "", slash, word = ""] =
      (named ? /^[-<%]?\s*(\/?)\s*([\w./-]*)/ : /^[-=]{0,2}\s*/).exec(content) ?? [];
    const ends = named
      ? /^end-?(?!point)(.+)/.exec(word)
      : syntax === "erb" && /^-?\s*(?:end|\})$/.test(content);
    const selfClosed = named && content.endsWith("/");
    return {
      syntax,
      name: Array.isArray(ends) ? (ends[1] ?? "") : word,
      start,
      end: close + 2,
      args: {
        start: start + 2 + head.length,
        end: start + 2 + Math.max(head.length, content.length - Number(selfClosed)),
      },
      closes: Boolean(slash || ends),
      single:
        selfClosed ||
        syntax === "output" ||
        (syntax === "erb" &&
          !/^-?\s*(?:if|unless|case|for|while)\b|(?:\bdo|\{)\s*(?:\|[^|]*\|)?$/.test(content)),
    };
  }

  /** MkDocs writes an include as `--8<-- "file"`. */
  #snippet(start: number): Found {
    const [whole, name = ""] = /^\S+ +((["']).+?\2)/.exec(this.text.slice(start, start + 500)) ?? [];
    if (!whole) return undefined;
    const end = start + whole.length;
    const args = { start: end - name.length, end };
    return { syntax: "liquid", name: "snippet", start, end, args, closes: false, single: true };
  }

  markup(start: number, opener: string): Found {
    const after = start + opener.length;
    if (opener.startsWith(":")) {
      const [line = "", gap = "", name = ""] =
        /^([ \t]*\{?\.?)([a-zA-Z][\w-]*)?.*/.exec(this.text.slice(after, after + 500)) ?? [];
      const end = after + line.length;
      const args = { start: after + gap.length + name.length, end };
      return {
        syntax: "directive",
        name: "",
        start,
        end,
        args,
        closes: !name,
        single: false,
        ...(name && { name }),
      };
    }
    const end = this.#endOf(opener === "{" ? start : after, opener === "{" ? "}" : ">");
    if (end === undefined) return undefined;
    const name = opener.replace(/^[</{]+/, "");
    const selfClosed = this.text[end - 2] === "/";
    return {
      syntax:
        opener === "{"
          ? "output"
          : /^[A-Z].*[a-z]/.test(name) || (selfClosed && /^[A-Z]/.test(name))
            ? "component"
            : "html",
      name,
      start,
      end,
      args: { start: after, end: end - 1 - Number(selfClosed) },
      closes: opener.startsWith("</"),
      single: selfClosed || opener === "{" || VOID_TAG.test(name),
    };
  }

  /** Past the `closer` that stands outside strings, braces and ERB. */
  #endOf(from: number, closer: string): number | undefined {
    if (this.#patience < 0) return undefined;
    const parts =
      /<%[^%]{0,500}%>|(?<==\s?)"(?:<%[^%]{0,500}%>|[^"]){0,2000}"|(?<==\s?)'[^']{0,2000}'|`[^`]{0,5000}`|[{}<>]|\n\s*\n/g;
    const window = this.text.slice(from, from + MAX_TAG);
    let depth = 0;
    for (let part = parts.exec(window); part; part = parts.exec(window)) {
      depth += Number(part[0] === "{") - Number(part[0] === "}");
      if (depth > 0) continue;
      if (part[0] === closer) return from + parts.lastIndex;
      if (/^(?:<$|\n)/.test(part[0])) break;
    }
    this.#patience -= parts.lastIndex || window.length;
    return undefined;
  }
}

/** Each opening tag's closing tag. One that is never closed has none. As in a browser, `</h2>` closes `<h3>`. */
export function pairTags(tags: Tag[]): Map<Tag, Tag> {
  const pairs = new Map<Tag, Tag>();
  const open = new Map<string, Tag[]>();
  for (const tag of tags) {
    if (tag.inCode || (tag.single && !tag.closes)) continue;
    const key = `${tag.syntax} ${tag.syntax === "directive" ? "" : tag.name.replace(/^(if)\w+|^(h)\d$/, "$1$2")}`;
    const stack = open.get(key) ?? [];
    open.set(key, stack);
    const opening = tag.closes ? stack.pop() : undefined;
    if (opening) pairs.set(opening, tag);
    if (!tag.closes) stack.push(tag);
  }
  return pairs;
}
