import { fromHtml } from "hast-util-from-html";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Converted } from "./converted.js";
import { tidy } from "./html-tidy.js";
import { findAll, textOf } from "./html-tree.js";

// The rest of GFM only adds backslashes to addresses, which would show in quotes.
const EXTENSIONS = gfmToMarkdown({ tablePipeAlign: false }).extensions?.filter(
  ({ handlers }) => handlers?.table ?? handlers?.delete,
);

/** A page's own words as Markdown, without its menus or anything that a visitor would not see. */
export function readHtml(html: string): Converted {
  // An HTML parser does not know that Confluence's own tags may close themselves.
  const page = fromHtml(html.replace(/<((?:ac|ri):[\w-]+)([^<>]*)\/>/g, "<$1$2></$1>"));
  const [title] = findAll(page, (element) => element.tagName === "title");
  const text = toMarkdown(toMdast(tidy(page)), { bullet: "-", bulletOther: "+", extensions: EXTENSIONS });
  return { text, title: (title && textOf(title).replace(/\s+/g, " ").trim().slice(0, 200)) || undefined };
}
