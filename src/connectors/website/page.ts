import { DomUtils, ElementType, parseDocument } from "htmlparser2";

type Element = ReturnType<typeof DomUtils.findAll>[number];
type Parent = Element | ReturnType<typeof parseDocument>;

type Node = Parent["children"][number];

const { findAll, findOne, getOuterHTML, removeElement } = DomUtils;
const isTag = (node: Node): node is Element => "attribs" in node;

const NOT_WORDS = /^(?:head|title|script|style|noscript|template|svg)$/;
const FRAME_ROLES = /^(?:navigation|banner|contentinfo|search|dialog|alertdialog)$/;
/** Fewer words than this are a placeholder, such as "Loading". */
const SHELL_WORDS = 12;
/** A page with a password box and more words than this is an article that has a sign-in box beside it. */
const FORM_WORDS = 60;

export interface WebPage {
  title: string;
  /** Its content, without the site's frame and with every link made absolute. */
  html: string;
  /** Every link, those of its menus too. */
  links: URL[];
  contentLinks: URL[];
  /** Where it sends a browser at once, as a static site redirects. */
  refresh?: URL;
  /** Why it has no content of its own. */
  lacks?: "signIn" | "script" | "words";
}

/** A page as a site serves it. Tabs, callouts and tables are left as they are, for the HTML format to read. */
export function readWebPage(source: string, url: URL): WebPage {
  const page = parseDocument(source);
  const first = (name: string, within: Parent = page): Element | null =>
    findOne((node) => node.name === name, within.children);
  const base = URL.parse(first("base")?.attribs.href ?? "", url.href) ?? url;
  const linksIn = ({ children }: Parent): URL[] =>
    findAll(({ name }) => name === "a", children).flatMap(({ attribs }) => {
      // A link within the page may be a tab's, which names its panel.
      const target = attribs.href && !attribs.href.startsWith("#") && URL.parse(attribs.href, base.href);
      if (target) attribs.href = target.href;
      return target || [];
    });
  const links = linksIn(page);
  const [head, hasScript, refresh] = [first("title"), !!first("script"), refreshOf(page, base)];
  const styles = findAll(({ name }) => name === "style", page.children);

  const main = findOne(
    ({ name, attribs }) => (name === "main" || attribs.role === "main") && !("hidden" in attribs),
    page.children,
  );
  const content = main ?? first("body") ?? page;
  removeFrame(content, !!main);
  const heading = first("h1", content);
  const words = textOf(content).match(/\p{Script=Han}|\p{Script=Hiragana}|[\p{L}\p{N}]+/gu)?.length ?? 0;
  const has = (test: (node: Element) => boolean): boolean => !!findOne(test, content.children);
  const hasProse = !!heading && has((node) => /^(?:p|li|td)$/.test(node.name) && textOf(node) !== "");

  let lacks: WebPage["lacks"];
  if (words < FORM_WORDS && has(({ attribs }) => attribs.type?.toLowerCase() === "password"))
    lacks = "signIn";
  else if (words < SHELL_WORDS && hasScript && !hasProse && !has(({ name }) => name === "a"))
    lacks = "script";
  else if (words === 0 && !has(({ name }) => name === "img")) lacks = "words";
  return {
    title: ((heading && textOf(heading)) || (head && textOf(head)) || "").slice(0, 200),
    html: getOuterHTML([...styles, ...content.children], { encodeEntities: "utf8" }),
    links,
    contentLinks: linksIn(content),
    refresh,
    lacks,
  };
}

function refreshOf(page: Parent, base: URL): URL | undefined {
  const meta = findOne(
    ({ name, attribs, parent }) =>
      name === "meta" &&
      attribs["http-equiv"]?.toLowerCase() === "refresh" &&
      !(parent && isTag(parent) && parent.name === "noscript"),
    page.children,
  );
  // A long wait is a session's time-out, not a redirect.
  const target = /^\s*[0-5]\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(meta?.attribs.content ?? "")?.[1];
  return (target && URL.parse(target, base.href)) || undefined;
}

/** Inside the content, only what is plainly navigation goes: an aside or a footer there may hold the small print. */
function removeFrame(parent: Parent, inContent: boolean): void {
  for (const node of parent.children.filter(isTag)) {
    if (isFrame(node, inContent)) removeElement(node);
    else if (node.name !== "svg") removeFrame(node, inContent || node.name === "article");
  }
}

function isFrame(node: Element, inContent: boolean): boolean {
  const { name, attribs, children } = node;
  if (/^(?:head|title|script|style|noscript)$/.test(name)) return true;
  const names = `${attribs.id ?? ""} ${attribs.class ?? ""} ${attribs["aria-label"] ?? ""}`.toLowerCase();
  const isNamed = (word: RegExp): boolean => /^(?:div|section|ul|ol|aside)$/.test(name) && word.test(names);
  const holds = (test: (inner: Element) => boolean): boolean => !!findOne(test, children);
  const isFrameLike =
    name === "nav" ||
    FRAME_ROLES.test(attribs.role ?? "") ||
    (isNamed(/cookie|consent/) &&
      holds((inner) => inner.name === "button" || inner.attribs.role === "button") &&
      !(inContent && holds((inner) => /^h[2-6]$/.test(inner.name)))) ||
    (!inContent && (/^(?:header|footer)$/.test(name) || isNamed(/(?:^|\s)(?:site-)?(?:header|footer)\s/))) ||
    ((/^(?:aside|footer)$/.test(name) || isNamed(/(?<![a-z])(?:toc|menu|nav|navbar|sidebar)(?![a-z])/)) &&
      isMostlyLinks(node));
  return (
    isFrameLike &&
    attribs.role !== "tablist" &&
    !holds(
      ({ name, attribs }) => /^(?:h1|article)$/.test(name) || attribs.role === "tab" || isToggle(attribs),
    )
  );
}

function isToggle(attribs: Element["attribs"]): boolean {
  return /^(?:tab|pill)$/.test(attribs["data-toggle"] ?? attribs["data-bs-toggle"] ?? "");
}

function isMostlyLinks(node: Element): boolean {
  const links = findAll(({ name }) => name === "a", node.children);
  return (
    links.length > (node.name === "footer" ? 0 : 1) &&
    links.map(textOf).join(" ").length >= textOf(node).length * 0.7
  );
}

/** On one line. */
function textOf(parent: Parent): string {
  const gather = ({ children }: Parent): string =>
    children
      .map((node) => {
        if (node.type === ElementType.Text) return node.data;
        if (!isTag(node) || NOT_WORDS.test(node.name)) return "";
        return /^(?:span|b|i|em|strong|code|sup|sub)$/.test(node.name) ? gather(node) : ` ${gather(node)} `;
      })
      .join("");
  return gather(parent)
    .replace(/[\s\p{Cc}\u200B]+/gu, " ")
    .replace(/ [#¶] ?$/, "")
    .trim();
}
