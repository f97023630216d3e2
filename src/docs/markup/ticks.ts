import { wordsOfName } from "../markup/marks.js";

const NO =
  /\b(?:no|not|non|times|cross|xmark|x|close|minus|cancel|ban|false|unavailable|unsupported|excluded|negative|unchecked)\b|[✗✘✕✖❌]/;
const YES = /\b(?:yes|oui|check|checkmark|checked|tick|done|true|included|available|supported)\b|[✓✔✅]/;

/** "Yes" or "No" for a tag, picture or emoji code that draws a tick or a cross. What it says outranks its looks. */
export function tickOf(icon: string): string | undefined {
  const said = /(?:alt|aria-label|title)=["']([^"']{1,40})["']|^!\[([^\]]{1,40})\]/
    .exec(icon)
    ?.slice(1)
    .join("");
  const looks = icon.replace(/\b(?:aria-hidden|x|y|d|focusable|style)=["'][^"']*["']|\b\w+-x\b(?=-\d)/g, "");
  for (const words of [said ?? "", looks].map(
    (text) => `${wordsOfName(text)} ${text.replace(/[ -~]/g, "")}`,
  )) {
    if (NO.test(words)) return "No";
    if (YES.test(words)) return "Yes";
  }
  return undefined;
}

const ICON =
  /<(?:i|span|svg)\s[^<>]{1,500}>(?=\s*<\/|\v)|<img\s[^<>]{1,500}>|!\[[^\]]{0,40}\]\([^()]{1,300}\)|(?<![\w:]):[a-z_-]{1,40}:(?![\w:])/g;

/** A row's cells with their ticks and crosses in words. Beside a tick, a dash is a cross. */
export function withTicks(cells: string[]): string[] {
  const read = cells.map((cell) =>
    cell.replace(ICON, (icon, at: number) => {
      const tick = /[\p{L}\p{N}]/u.test(cell.slice(0, at).replace(/<[^<>]*>/g, ""))
        ? undefined
        : tickOf(icon);
      return tick ? `${tick} ` : icon;
    }),
  );
  const ticked = read.some((cell, column) => cell !== cells[column] || /^\s*[✓✔✅]/.test(cell));
  return ticked ? read.map((cell) => cell.replace(/^\s*[-–—]\s*(?=$|<\/td>)/, "No")) : read;
}
