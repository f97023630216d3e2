import type { Library } from "../../docs/library.js";
import { parseDoc } from "../../docs/parse.js";
import { splitDoc } from "../../docs/passages.js";
import { plainText } from "../../docs/split/inline.js";
import { addressesChecker } from "../../language/instructions.js";
import { wordsOf } from "../../language/words.js";
import { BLANK, detailsIn, type MaskedCase, reportsAction } from "../check/customer-details.js";
import { maskerFor } from "../check/doc-details.js";

export const LONGEST_SENTENCE = 500;
const LEAST_WORDS = 3;

/** On one line, and with its full stop. */
export function tidied(typed: string): string {
  const line = typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return /[\p{L}\p{N}%]$/u.test(line) ? `${line}.` : line;
}

export interface SentenceCheck {
  known: MaskedCase;
  library: Library;
  /** Addresses that these groups' docs give are no one's private details. */
  groups: string[];
  /** A person says that its figures hold for everyone. */
  figuresAreGeneral?: boolean;
}

/** Why a sentence may not go into a doc, if it may not. */
export function faultInSentence(
  sentence: string,
  { known, library, groups, figuresAreGeneral }: SentenceCheck,
): string | undefined {
  if (sentence.length > LONGEST_SENTENCE)
    return `Keep it to ${LONGEST_SENTENCE} characters. Make a larger change in the doc itself.`;
  if (sentence.includes(BLANK))
    return `${BLANK} stands where a detail of one customer was. Word it without that.`;
  if (wordsOf(sentence).length < LEAST_WORDS || sentence.endsWith("?"))
    return "Write a whole statement that makes sense by itself.";
  const details = detailsIn(sentence, known);
  if (
    maskerFor(library, groups).mask(sentence) !== sentence ||
    details.some(({ kind }) => kind === "private")
  )
    return "It holds a private detail, such as an address or a card number. Take that out.";
  const own = details.find(({ kind }) => kind !== "figure");
  if (own) return `“${own.text}” belongs to one customer's case. Take it out.`;
  if (reportsAction(sentence))
    return "This tells what was done for one customer. Write it as a rule, such as “We replace a lid that arrives cracked.”";
  if (details[0] && !figuresAreGeneral)
    return `“${details[0].text}” is one of this customer's own figures. Take it out, or confirm that it holds for everyone.`;
  return addressesChecker(sentence) || !readsAsWritten(sentence)
    ? "Write it as a plain statement, without markup."
    : undefined;
}

/** Markup could hide words from the owner, or turn them into a heading for what follows. */
function readsAsWritten(sentence: string): boolean {
  const passages = splitDoc(parseDoc("doc.md", `# Doc\n\n${sentence}\n`));
  const read = passages.flatMap(({ sentences }) => sentences.map(({ text }) => text)).join(" ");
  return read === plainText(sentence) && !/<[!/a-z%]|\{[{%]/i.test(sentence);
}
