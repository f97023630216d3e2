import { fromHtml } from "hast-util-from-html";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";

export function htmlToMarkdown(html: string): string {
  return toMarkdown(toMdast(fromHtml(html)), {
    bullet: "-",
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  });
}
