import type { FoundValue } from "./grammar.js";
import type { Scan } from "./scan.js";

const HOST = "(?:[a-z\\d-]{1,63}\\.){1,6}";
const PATH = "[^\\s<>|\"'`)\\]]{0,2000}";
const ENDINGS = "com|org|net|io|co|app|dev|fr|be|ch|ca|uk|eu|info|example";

const ADDRESS = new RegExp(
  [
    "\\[(?:email|phone) \\d{1,4}\\]",
    `[a-z\\d][\\w.+-]{0,63}@${HOST}[a-z]{2,24}`,
    `(?:https?://|www\\.)[a-z\\d]${PATH}`,
    `${HOST}(?:${ENDINGS})(?![\\w@-])(?:/${PATH})?`,
  ].join("|"),
  "y",
);

/** Only shapes that an order number or an amount never has. */
const PHONE = new RegExp(
  `(?:${[
    "\\+[1-9](?:(?: ?\\(\\d{1,3}\\))?[ .-]?\\d){7,14}",
    "(?:1[ .-])?(?:\\(\\d{3}\\) ?\\d{3}[ .-]|\\d{3}[.-]\\d{3}[.-])\\d{4}",
    "0\\d(?:[ .-]\\d\\d){4}",
    "0 ?8\\d\\d(?: \\d{2,4}){2,3}",
    "0\\d{2,4} \\d{3,4} \\d{3,4}",
  ].join("|")})(?![\\da-z]|-\\d)`,
  "y",
);

/** An e-mail address, link or phone number, or the placeholder that masks one. */
export function readContact(scan: Scan, at: number): FoundValue | undefined {
  const found = (scan.match(ADDRESS, at) ?? scan.match(PHONE, at))?.[0];
  if (!found) return undefined;
  let end = at + found.length;
  while (/[.,;:!?]/.test(scan.folded[end - 1] ?? "")) end--;
  const span = { start: at, end };
  const address = scan.text.slice(at, end);
  return { answer: { kind: "contact", address, text: address }, span, core: span };
}
