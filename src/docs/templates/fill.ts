import type { Span } from "../../engine/reading.js";
import { audienceAsWritten } from "../audience.js";
import { bodyStart, fieldsOf } from "../front-matter.js";
import { blankHidden } from "../markup/hidden.js";
import { markIncluded } from "./included.js";
import { propsOf } from "./props.js";
import { findPartial, type SiteFiles } from "./site-files.js";
import { dialectOf, findTags, mayHoldTags, pairTags, type Tag } from "./tags.js";
import { lookUp, type VariableScope } from "./variables.js";

/** A tag of a file, and the words that take its place. */
export interface Fill extends Span {
  text: string;
}

export interface Filled {
  text: string;
  fills: Fill[];
  /** The partials that it holds. Undefined when it has no tag that another file could bear on. */
  included?: string[];
}

const MAX_DEPTH = 6;
/** For one page, so that partials which include each other many times over cannot fill the memory. */
const MAX_INCLUDES = 500;
const MAX_INCLUDED_LENGTH = 2_000_000;
const INCLUDE = /^(?:include(?:_relative|_cached|-\w+)?|render|partial|read-?file|snippet)$/i;
/** Tags that give the address of another page, from its file's name. */
const PAGE_LINK = /^(?:link|(?:rel)?ref)$/;
const IMPORT = /^import\s+(\w+)\s+from\s+["']([^"']+\.mdx?)["']/gm;
const ASSIGNMENT =
  /^export const (\w+) = (.*?);?\r?$|\{%-?\s*(?:assign|set|capture) (\w+)\s*=?(.{0,300}?)-?%\}|<%-?\s*@?(\w+) = (.{0,300}?)-?%>/gm;

/** A page with its partials and plain variables filled in. A tag that cannot be stays as it is. */
export async function fillIn(path: string, text: string, files: SiteFiles): Promise<Filled> {
  if (!mayHoldTags(text) || !dialectOf(path, text).templates) return { text, fills: [] };
  const page = new Page(path, text, files);
  const fills = await page.fillsOf([path], text, new Map());
  return { text: withFills(text, fills), fills, included: page.hasTags ? [...page.included] : undefined };
}

function withFills(text: string, fills: Fill[]): string {
  const parts = fills.map((fill, index) => text.slice(fills[index - 1]?.end ?? 0, fill.start) + fill.text);
  return parts.join("") + text.slice(fills.at(-1)?.end ?? 0);
}

class Page {
  readonly included = new Set<string>();
  readonly #audience: string[];
  readonly #frontMatter: Record<string, unknown>;
  hasTags = false;
  #includes = 0;
  #length = 0;

  constructor(
    private readonly path: string,
    text: string,
    private readonly files: SiteFiles,
  ) {
    this.#audience = audienceOf(text);
    this.#frontMatter = Object.fromEntries(fieldsOf(text));
  }

  /** `chain` is the file that holds `text`, then those that include it. */
  async fillsOf(chain: string[], text: string, given: VariableScope["locals"]): Promise<Fill[]> {
    const scope = { path: this.path, frontMatter: this.#frontMatter, locals: new Map(given) };
    for (const found of text.matchAll(ASSIGNMENT)) {
      const [name = "", value = ""] = found.slice(1).filter((part) => part !== undefined);
      // Which of two values holds would take running the template.
      scope.locals.set(name, scope.locals.has(name) ? undefined : await lookUp(value, scope, this.files));
    }
    const imports = new Map([...text.matchAll(IMPORT)].map(([, name, file]) => [name, file]));
    const shown = blankHidden(text);
    const tags = findTags(shown, { ...dialectOf(this.path, text), templates: true });
    const pairs = pairTags(tags);
    const fills: Fill[] = [];
    for (const tag of tags.flatMap((one) => [one, ...outputsIn(shown, one)])) {
      if (tag.closes || tag.start < (fills.at(-1)?.end ?? 0)) continue;
      const closing = pairs.get(tag);
      const isExpression = closing && /^<code class="expression">/.test(shown.slice(tag.start, tag.end));
      if (closing && !isExpression) continue;
      const partial = imports.get(tag.name) ?? partialNamed(shown, tag);
      this.hasTags ||= Boolean(partial || isExpression) || !/^(?:html|component|directive)$/.test(tag.syntax);
      const { start } = tag;
      const end = closing?.end ?? tag.end;
      const words = partial
        ? await this.#include(partial, chain, shown, tag, scope)
        : await this.#variable(
            isExpression ? shown.slice(tag.end, closing.start) : expressionOf(shown, tag),
            scope,
          );
      if (words === undefined) continue;
      const ownLines = text.slice(start, end).match(/\r?\n/g)?.join("") ?? "";
      const isMarked = words.includes("\n") && chain.length === 1;
      fills.push({ start, end, text: isMarked ? markIncluded(words) + ownLines : words + ownLines });
    }
    return fills;
  }

  async #variable(expressions: string | string[], scope: VariableScope): Promise<string | undefined> {
    for (const expression of [expressions].flat()) {
      const value = await lookUp(expression, scope, this.files);
      this.#length += value?.length ?? 0;
      if (value !== undefined && this.#length <= MAX_INCLUDED_LENGTH) return value;
    }
    return undefined;
  }

  async #include(
    name: string,
    chain: string[],
    text: string,
    tag: Tag,
    scope: VariableScope,
  ): Promise<string | undefined> {
    const path = findPartial(this.files, name, chain[0] ?? "");
    if (!path || chain.includes(path) || chain.length > MAX_DEPTH || ++this.#includes > MAX_INCLUDES)
      return undefined;
    const partial = await this.files.read(path);
    this.#length += partial?.length ?? 0;
    if (partial === undefined || this.#length > MAX_INCLUDED_LENGTH || !this.#mayHold(partial))
      return undefined;
    this.included.add(path);
    const locals = new Map(scope.locals);
    for (const { key, value, literal } of propsOf(text, tag.args)) {
      if (key) locals.set(key, literal ? value : await lookUp(value, scope, this.files));
    }
    const body = partial.slice(bodyStart(partial));
    const filled = withFills(body, await this.fillsOf([path, ...chain], body, locals)).trim();
    const indent = /(?:^|\n)([ \t>]*)$/.exec(text.slice(Math.max(0, tag.start - 80), tag.start))?.[1] ?? "";
    return filled.includes("\n") ? filled.replace(/^/gm, indent) : filled;
  }

  /** Everyone who may see the page must be allowed to see the partial. */
  #mayHold(partial: string): boolean {
    const allowed = audienceOf(partial);
    return (
      allowed.length === 0 ||
      (this.#audience.length > 0 && this.#audience.every((group) => allowed.includes(group)))
    );
  }
}

/** The variables in an HTML tag's attributes, as a callout's kind is in `class="alert-{{ include.type }}"`. */
function outputsIn(text: string, { syntax, args }: Tag): Tag[] {
  if (syntax !== "html") return [];
  return [...text.slice(args.start, args.end).matchAll(/(?<!=)\{\{[^{}]+\}\}/g)].map((found) => {
    const start = args.start + found.index;
    const end = start + found[0].length;
    const inner = { start: start + 2, end: end - 2 };
    return {
      syntax: "output",
      name: "",
      start,
      end,
      args: inner,
      closes: false,
      single: true,
      inCode: false,
    };
  });
}

function audienceOf(text: string): string[] {
  return audienceAsWritten(text).map((group) => group.toLowerCase());
}

function partialNamed(text: string, tag: Tag): string | undefined {
  const args = text.slice(tag.args.start, tag.args.end);
  if (tag.syntax === "erb") {
    // One that is included only sometimes stays a gap.
    if (/\s(?:if|unless)\s/.test(args.replace(/"[^"]*"|'[^']*'/g, ""))) return undefined;
    return /^(?:partial|render)[ (]\s*(?:partial:\s*)?(?:["']([^"'#]+)["']|:(\w+))/
      .exec(args)
      ?.slice(1)
      .join("");
  }
  if (tag.syntax === "html" || !INCLUDE.test(tag.name)) {
    return tag.syntax === "hugo" && tag.name !== "param" && !PAGE_LINK.test(tag.name)
      ? `shortcodes/${tag.name}`
      : undefined;
  }
  return propsOf(text, tag.args).find(({ key }) => /^(?:file|path|src|name|page|)$/.test(key))?.value;
}

/** What a tag that prints a variable may mean, likeliest first. */
function expressionOf(text: string, tag: Tag): string[] {
  const args = text.slice(tag.args.start, tag.args.end).trim();
  if (tag.syntax === "hugo" && tag.name === "param") {
    return ["page", "page.params", "site.params"].map((place) => `${place}.${args.replace(/["']/g, "")}`);
  }
  if (/^(?:hugo|liquid)$/.test(tag.syntax) && PAGE_LINK.test(tag.name)) {
    const page = /^["']?([\w./#-]+)["']?$/.exec(args)?.[1];
    return page ? [`'${tag.syntax === "liquid" ? page.replace(/^\/?/, "/") : page}'`] : [];
  }
  if (tag.syntax === "output") return [args.replace(/^\.Get "(\w+)"$/, "$1")];
  const prints = tag.syntax === "erb" ? text[tag.start + 2] === "=" : tag.syntax === "liquid" && !tag.name;
  return prints ? [args] : [];
}
