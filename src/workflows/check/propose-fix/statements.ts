import type { Change, QuotedStatement } from "../../../../db/schema/fixes.js";
import type { Doc } from "../../../docs/doc.js";
import { plainText } from "../../../docs/split/inline.js";
import type { Claim } from "../../../engine/reading.js";
import type { Evidence, Fix } from "../../../engine/result.js";
import { fold } from "../../../engine/words.js";
import { detectLanguage, isForeign, type Language } from "../../../language/languages.js";

export type { Change, QuotedStatement };

/** Evidence with its typed answer, which only the reading holds. */
export function quotedStatementOf<T extends Evidence>(
  evidence: T,
  { statements }: Claim,
): (T & QuotedStatement) | undefined {
  const value = statements.find(
    ({ citation, answer }) =>
      citation.path === evidence.path && citation.start === evidence.start && answer.text === evidence.answer,
  )?.answer;
  return value && { ...evidence, value };
}

/** Its words on one line, without markup. */
export function wordsOf({ quote }: Pick<QuotedStatement, "quote">): string {
  return plainText(quote).replace(/\s+/g, " ").trim();
}

export function isRow({ quote }: Pick<QuotedStatement, "quote">): boolean {
  return /(?<!\\)\||^<tr/i.test(quote);
}

export function languageOf(statement: QuotedStatement, doc: Doc): Language | undefined {
  const around = doc.text.slice(Math.max(0, statement.start - 300), statement.end + 300);
  if (isForeign(statement.quote) || isForeign(around)) return undefined;
  return detectLanguage(wordsOf(statement)) ?? detectLanguage(around) ?? "en";
}

/** The variants that `narrow` is for and `general` is not, as the fact and what it must be. */
export function scopeBeyond(
  narrow: QuotedStatement,
  general: QuotedStatement,
): { fact: string; needs: string }[] {
  const named = ` ${fold([general.title, general.quote, ...general.scope].join(" "))} `;
  return narrow.scope
    .map((scope) => ({ fact: scope.split(": ", 1)[0] ?? "", needs: scope.slice(scope.indexOf(": ") + 2) }))
    .filter(({ needs }) => !named.includes(` ${fold(needs)} `));
}

/** "says 30 days". A bare yes or no means nothing without its quote. */
export function says({ value }: QuotedStatement, otherwise: string): string {
  return value.kind === "yesNo" ? otherwise : `says ${value.text}`;
}

export function withFix(text: string, { start, before, after }: Fix): string {
  return text.slice(0, start) + after + text.slice(start + before.length);
}
