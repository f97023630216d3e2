const LAYOUT_TAG =
  /^<\/?(?:callout|details|columns?|synced_block(?:_reference)?|meeting-notes|empty-block|table_of_contents)\b[^>]*>$/;
const NO_TEXT_TAG = /^<(?:page|database|unknown|file|pdf|audio|video|embed)\b/;
const LIST_MARKER = /^(?:[-*] |\d+\. )/;

/**
 * Notion's "enhanced Markdown" as ordinary Markdown. It puts one block on a line, nests with tabs
 * and writes tables as tags; read as it is, paragraphs would merge and nested text would be code.
 */
export function standardMarkdown(enhanced: string): string {
  const lines = enhanced.split(/\r?\n/);
  const blocks: string[] = [];
  const parents: { depth: number; width: number }[] = [];

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const text = line.trim();
    if (!text) continue;
    const depth = /^\t*/.exec(line)?.[0].length ?? 0;
    const isSummary = text.startsWith("<summary>");
    // A toggle's title may stand level with its children, so the toggle's own depth is what counts.
    const level = isSummary ? (/^\t*/.exec(lines[at - 1] ?? "")?.[0].length ?? 0) : depth;
    while ((parents.at(-1)?.depth ?? -1) >= level) parents.pop();
    if (LAYOUT_TAG.test(text) || NO_TEXT_TAG.test(text)) continue;

    let block: string[];
    if (text.startsWith("```") || /^<table\b/.test(text)) {
      const isTable = text.startsWith("<");
      const closes = (other: string, index: number): boolean =>
        isTable ? index >= at && other.includes("</table>") : index > at && other.trim() === "```";
      const end = lines.findIndex(closes);
      const inside = lines.slice(at, end < 0 ? undefined : end + 1);
      at += inside.length - 1;
      block = isTable ? table(inside.join("")) : inside.map((code) => code.replace(/^\t+/, ""));
    } else {
      // A toggle's title often holds the scope of what is inside, as a parent bullet does.
      block = [isSummary ? `- ${inline(text)}` : inline(text)];
    }

    const indent = " ".repeat(parents.reduce((sum, { width }) => sum + width, 0));
    if (block.some(Boolean)) blocks.push(block.map((row) => indent + row).join("\n"));
    const marker = LIST_MARKER.exec(block[0] ?? "")?.[0];
    if (marker) parents.push({ depth: level, width: marker.length });
  }
  return blocks.join("\n\n");
}

function inline(text: string): string {
  return text
    .replace(/(?<!\\)\{(?: ?(?:color|toggle)="[^"]*")+\}$/, "")
    .replace(/<mention-date\b[^<>]*>/g, (tag) =>
      [...tag.matchAll(/ (?:start|end)="([^"]*)"/g)].map(([, date]) => date).join(" to "),
    )
    .replace(/<br ?\/?>/g, " ")
    .replace(/(?<!\\)<\/?(?:span|summary|mention-[a-z-]+)\b[^<>]*>/g, "")
    .trim();
}

/** The first row is the header even where it is not styled as one: few people turn that style on. */
function table(tags: string): string[] {
  const rows = tags
    .split(/<tr\b[^<>]*>/)
    .slice(1)
    .map((row) =>
      row
        .split(/<t[dh]\b[^<>]*>/)
        .slice(1)
        .map((cell) => inline(cell.split(/<\/t[dh]>/)[0] ?? "").replace(/(?<!\\)\|/g, "\\|")),
    );
  const [header, ...body] = rows;
  if (!header) return [];
  return [header, header.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`);
}
