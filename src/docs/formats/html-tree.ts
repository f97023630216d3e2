import type { Element, ElementContent, Nodes, Parents } from "hast";

export function element(tagName: string, children: ElementContent[]): Element {
  return { type: "element", tagName, properties: {}, children };
}

/** The outermost elements that pass. */
export function findAll(parent: Parents, test: (element: Element) => boolean): Element[] {
  return parent.children.flatMap((child) => {
    if (child.type !== "element") return [];
    return test(child) ? [child] : findAll(child, test);
  });
}

export function textOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

export function classesOf({ properties }: Element): string[] {
  return Array.isArray(properties.className) ? properties.className.map(String) : [];
}
