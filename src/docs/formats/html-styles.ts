import type { Element, Root } from "hast";
import { classesOf, findAll, textOf } from "./html-tree.js";

/** Gives an element's declarations, from the page's style sheets and its own attributes. */
export function stylesOf(page: Root): (node: Element) => string {
  const styles = stylesByName(page);
  return (node) =>
    [`#${node.properties.id}`, ...classesOf(node).map((name) => `.${name}`)]
      .map((name) => styles.get(name) ?? "")
      .concat(
        String(node.properties.style ?? ""),
        node.properties.face ? `font-family:${node.properties.face}` : "",
      )
      .join(";");
}

export function isRaised(node: Element, style: string): boolean {
  return (
    node.tagName === "sup" ||
    // A link to a footnote is raised by a style sheet that is not at hand.
    (/^#.*(?:fn|ftn|note|cite)|^#n\d/i.test(String(node.properties.href)) &&
      /^\[?\d+\]?$/.test(textOf(node))) ||
    /vertical-align: ?super/i.test(style) ||
    classesOf(node).some((name) =>
      /^(?:sup|super(?:script)?|align-super|cents|MsoFootnoteReference)$/.test(name),
    )
  );
}

export function isStruck(node: Element, style: string): boolean {
  return (
    /line-through/.test(style) ||
    classesOf(node).some((name) => /line-through$|^strike(?:through)?$/.test(name))
  );
}

export function fontOf(style: string): string {
  return [...style.matchAll(/(?<![\w-])font-family: ?["']?([^;,"']+)/gi)].at(-1)?.[1] ?? "";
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
