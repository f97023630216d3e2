const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** HTML that shows exactly this text. */
export function textAsHtml(text: string): string {
  return text
    .trim()
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
    .replace(/\r\n?/g, "\n")
    .split(/\n{2,}/)
    .map((paragraph) => `<p>${paragraph.replaceAll("\n", "<br>")}</p>`)
    .join("");
}
