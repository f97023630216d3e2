import type { Element, ElementContent, Root } from "hast";
import { hidesText } from "../split/hidden.js";
import { tidyTable } from "./html-tables.js";
import { classesOf, element, findAll, textOf } from "./html-tree.js";

const NOT_CONTENT =
  /^(?:head|script|style|template|noscript|nav|img|svg|iframe|video|audio|input|select|textarea|dialog|ac:(?:image|task-id|task-status|placeholder))$/;
/** Confluence's and help centres' page furniture, and readers' comments, by id, class or role. */
const FURNITURE =
  /^(?:navigation|breadcrumbs?|breadcrumb-section|page-metadata|footer-body|toc-macro|article-(?:votes|comments|relatives|sidebar)|related-articles|sr-only|visually-hidden)$/;

/** The page's content in plain HTML: what its styles say about bold, struck and hidden text is made markup. */
export function tidy(page: Root): Element {
  const styles = stylesByName(page);
  const styleOf = (node: Element): string =>
    [`#${node.properties.id}`, ...classesOf(node).map((name) => `.${name}`)]
      .map((name) => styles.get(name) ?? "")
      .concat(String(node.properties.style ?? ""))
      .join(";");

  function visit(node: ElementContent): ElementContent[] {
    if (node.type === "text") return [{ type: "text", value: node.value.replaceAll("\u00A0", " ") }];
    if (node.type !== "element") return [];
    const style = styleOf(node);
    if (node.properties.hidden || hidesText(style) || isFurniture(node)) return [];
    node.children = nestLists(node.children.flatMap(visit));
    const { tagName, children, properties } = node;
    if (tagName === "table") return tidyTable(node);
    if (tagName === "a" && properties.href) properties.href = withoutRedirect(String(properties.href));
    else if (
      tagName === "a" ||
      tagName === "u" ||
      (/font-weight: ?(?:normal|400)/.test(style) && tagName === "b")
    )
      return children;
    if (/^(?:summary|dt|ac:parameter)$/.test(tagName)) return [element("p", [element("strong", children)])];
    if (tagName === "dl" || tagName === "dd") node.tagName = "div";
    if (tagName === "p" && classesOf(node).some((name) => /^(?:title|MsoTitle)$/.test(name)))
      node.tagName = "h1";
    if (tagName === "span" || tagName === "p") {
      if (/line-through/.test(style)) node.children = [element("del", children)];
      else if (/font-weight: ?(?:bold|[6-9]00)/.test(style)) node.children = [element("strong", children)];
      if (tagName === "span") return node.children;
    }
    return [node];
  }

  const [main] = findAll(
    page,
    ({ tagName, properties }) => (tagName === "main" || properties.role === "main") && !properties.hidden,
  );
  return element("div", (main ? [main] : findAll(page, () => true)).flatMap(visit));
}

function isFurniture(node: Element): boolean {
  const { tagName, properties } = node;
  if (tagName === "ac:parameter") return properties["ac:name"] !== "title";
  // Google Docs exports its comments at the foot of the page, with links to and from them.
  const leads = node.children.find((child) => child.type === "element");
  const isComment = (child?: ElementContent): boolean =>
    child?.type === "element" && /^cmnt/.test(String(child.properties.id));
  if (isComment(node) || (tagName === "div" && leads?.tagName === "p" && isComment(leads.children[0])))
    return true;
  return (
    NOT_CONTENT.test(tagName) ||
    [properties.id, properties.role, ...classesOf(node)].flat().some((name) => FURNITURE.test(String(name)))
  );
}

/** The declarations of rules that name one class or id. Rules for some screens only are passed over. */
function stylesByName(page: Root): Map<string, string> {
  const styles = new Map<string, string>();
  const css = findAll(page, ({ tagName }) => tagName === "style")
    .map(textOf)
    .join("\n");
  let depth = 0;
  for (const rule of css.split("}")) {
    const parts = rule.split("{");
    if (depth === 0 && parts.length === 2) {
      for (const selector of (parts[0] ?? "").replace(/^.*(?:;|\*\/)/s, "").split(",")) {
        const name = /^(?:span|p|div)?([.#][\w-]+)$/.exec(selector.trim())?.[1];
        if (name) styles.set(name, `${styles.get(name) ?? ""};${parts[1]}`.slice(-2000));
      }
    }
    depth = Math.max(0, depth + parts.length - 2);
  }
  return styles;
}

function withoutRedirect(href: string): string {
  const target = /^https:\/\/www\.google\.com\/url\?(.*)/.exec(href)?.[1];
  return new URLSearchParams(target).get("q") ?? href;
}

/** Google Docs writes a sub-list after its parent, its level in a class; editors write it beside its item. */
function nestLists(siblings: ElementContent[]): ElementContent[] {
  const isList = (node?: ElementContent): node is Element & { tagName: "ul" | "ol" } =>
    node?.type === "element" && /^[uo]l$/.test(node.tagName);
  const kept: ElementContent[] = [];
  for (const node of siblings) {
    const before = kept.findLast((sibling) => sibling.type !== "text" || sibling.value.trim());
    let parent: Element | undefined;
    if (isList(node) && before?.type === "element") {
      if (before.tagName === "li") parent = before;
      let list: Element | undefined = before;
      for (
        let level = Number(/lst-kix_\S*-(\d)\b/.exec(classesOf(node).join(" "))?.[1] ?? 0);
        level > 0 && isList(list);
        level--
      ) {
        parent = list.children.findLast((child) => child.type === "element");
        list = parent?.children.findLast(isList);
      }
    }
    (parent?.children ?? kept).push(node);
  }
  return kept;
}
