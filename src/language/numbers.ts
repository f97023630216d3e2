import type { Scan } from "./scan.js";

export interface ReadNumber {
  /** NaN when the digits can be read in two ways, or in none. */
  value: number;
  end: number;
  form: "digits" | "words" | "loose";
}

const DIGITS = /\d{1,3}(?:[ ']\d{3}(?!\d)){1,4}(?:[.,]\d{1,6})?|\d{1,15}(?:[.,]\d{1,18}){0,5}|\.\d{1,6}/y;
const WORD = /[ -]?([a-z]{1,12})(?![a-z])/y;
const MOST_WORDS = 10;

/** A number in digits, in words, or in both: "trente (30)". */
export function readAmount(scan: Scan, at: number): ReadNumber | undefined {
  const amount = readDigits(scan, at) ?? readNumberWords(scan, at);
  const loose = scan.nextOf(scan.grammar.looseAmounts, at);
  if (loose && loose.end > (amount?.end ?? 0))
    return { value: loose.entry[1], end: loose.end, form: "loose" };
  if (!amount) return undefined;
  const bracket = scan.next("\\(", amount.end);
  if (bracket === undefined) return amount;
  const echo = amount.form === "words" ? readDigits(scan, bracket) : readNumberWords(scan, bracket);
  if (!echo || scan.folded[echo.end] !== ")") return amount;
  return { value: echo.value === amount.value ? echo.value : Number.NaN, end: echo.end + 1, form: "digits" };
}

function readDigits(scan: Scan, at: number): ReadNumber | undefined {
  const digits = scan.match(DIGITS, at)?.[0];
  if (!digits) return undefined;
  const end = at + digits.length;
  const tooLong = /\d/.test(scan.folded[end] ?? "");
  return { value: tooLong ? Number.NaN : valueOfDigits(scan, digits, end), end, form: "digits" };
}

function valueOfDigits(scan: Scan, digits: string, end: number): number {
  const { decimalMark } = scan.grammar;
  // In English, "2 100 GB plans" is two numbers.
  if (digits.includes(" ") && decimalMark === "." && !/ 000|^\d+( \d+){2}/.test(digits)) {
    if (!scan.follows("[€$£]|eur", end)) return Number.NaN;
  }
  const bare = digits.replace(/[ ']/g, "");
  if (/^\d+$/.test(bare)) return /^0\d/.test(bare) ? Number.NaN : Number(bare);
  const grouped = /^[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?$/.exec(bare);
  if (!grouped) return /^\d*[.,]\d+$/.test(bare) ? Number(bare.replace(",", ".")) : Number.NaN;
  const [, groupMark = "", fraction] = grouped;
  if (fraction === undefined && bare.split(groupMark).length === 2) {
    if (scan.follows("%", end)) return Number(bare.replace(",", "."));
    if (groupMark === decimalMark) return Number.NaN;
  }
  return Number(bare.replaceAll(groupMark, "").replace(",", "."));
}

function readNumberWords(scan: Scan, at: number): ReadNumber | undefined {
  const { numberWords, numberJoiner, looseAmounts } = scan.grammar;
  const article = scan.nextOf(looseAmounts, at);
  let end = at;
  let total = 0;
  let group = 0;
  /** The next word must be less than this, unless it multiplies. */
  let room = Number.POSITIVE_INFINITY;
  for (let count = 0; count < MOST_WORDS; count++) {
    let from = (count > 0 ? scan.next(`-?(?:${numberJoiner})`, end) : undefined) ?? end;
    const joined = from !== end;
    const wordAt = (place: number): [number | undefined, number] => {
      const [all = "", word = ""] = scan.match(WORD, place) ?? [];
      return [Object.hasOwn(numberWords, word) ? numberWords[word] : undefined, place + all.length];
    };
    // "A hundred".
    if (count === 0 && article?.entry[1] === 1 && (wordAt(article.end)[0] ?? 0) >= 100) from = article.end;
    const [value, wordEnd] = wordAt(from);
    if (value === undefined || (joined && (value >= 100 || (room < 100 && value !== 1 && value !== 11))))
      break;
    if (value >= 1000) [total, group, room] = [total + (group || 1) * value, 0, 1000];
    else if (value === 100 && group < 20) [group, room] = [(group || 1) * 100, 100];
    else if (value === 20 && group % 100 === 4) [group, room] = [group + 76, 20];
    else if (value < room) [group, room] = [group + value, roomAfter(scan, value)];
    else break;
    end = wordEnd;
  }
  return end > at ? { value: total + group, end, form: "words" } : undefined;
}

/** French builds 17 on 10, and 70 on 60. */
function roomAfter(scan: Scan, value: number): number {
  if (!Object.values(scan.grammar.numberWords).includes(70) && value === 60) return 20;
  if (!Object.values(scan.grammar.numberWords).includes(17) && value === 10) return 10;
  return value >= 20 ? 10 : 0;
}
