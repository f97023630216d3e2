import { wordsOfName } from "./marks.js";

/** The names of icon sets, as they stand in a class. */
export const ICON_SET = /\b(?:icons?|glyphicon|dashicons|fa[srlb]?|bi|mdi|ti|ri|ph|lucide|octicon)\b/;
const DENIAL = /\b(?:no|not|non|false|unavailable|unsupported|excluded|negative|unchecked)\b/;
const CROSS = /\b(?:times|x|xmark|cross|close|cancel|ban|minus)\b|[✗✘✕✖❌]/;
const TICK = /\b(?:yes|oui|check|checkmark|checked|tick|done|true|included|available|supported)\b|[✓✔✅]/;

/** The tick, cross or empty box that an icon's names stand for, as in "fa fa-check". */
export function markOfIcon(names: string): "✓" | "✗" | "☐" | undefined {
  const words = `${wordsOfName(names)} ${names.replace(/[^✗✘✕✖❌✓✔✅]/g, "")}`.trim();
  if (/\bcheck ?box (?:outline )?blank\b/.test(words)) return "☐";
  if (DENIAL.test(words)) return "✗";
  // Among other words, these describe a screenshot.
  const isName = ICON_SET.test(words) || !words.includes(" ");
  const cross = CROSS.test(words) || (isName && /\b(?:clear|remove|error)\b/.test(words));
  const tick = TICK.test(words) || (isName && /\bok\b/.test(words));
  if (cross === tick) return undefined;
  return tick ? "✓" : "✗";
}

/** "Yes" or "No" for a tag, picture or emoji code that draws a tick or a cross. What it says outranks its looks. */
export function tickOf(icon: string): string | undefined {
  const said = /(?:alt|aria-label|title)=["']([^"']{1,40})["']|^!\[([^\]]{1,40})\]/
    .exec(icon)
    ?.slice(1)
    .join("");
  const looks = icon.replace(/\b(?:aria-hidden|x|y|d|focusable|style)=["'][^"']*["']|\b\w+-x\b(?=-\d)/g, "");
  const mark = markOfIcon(said ?? "") ?? markOfIcon(looks);
  return mark && (mark === "✓" ? "Yes" : "No");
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
