import type { Doc } from "../../../docs/doc.js";
import { fold } from "../../../engine/words.js";
import { FIX_WORDING } from "../../../language/fix-wording.js";
import type { Language } from "../../../language/languages.js";
import { terms } from "../../../language/terms.js";
import { GRAMMARS } from "../../../language/values.js";
import { findWords } from "../../../readers/model/locate.js";
import { type InDoc, isStated, saysOneThing } from "./correction.js";
import {
  type Change,
  isRow,
  languageOf,
  type QuotedStatement,
  says,
  scopeBeyond,
  wordsOf,
} from "./statements.js";
import { faultIn } from "./validate.js";

/** A mention this near a rule is one that its reader will meet. */
const NEAR = 600;
const LONGEST_BEFORE = 1000;

type Placing = Pick<Change, "start" | "before" | "after">;

/** Valid ways to name an exception after the general rule, the most helpful first. */
export function* exceptionNotes(general: InDoc, exception: InDoc): Generator<Change> {
  const [{ statement: wrong, doc }, { statement: right }] = [general, exception];
  const language = languageOf(wrong, doc);
  if (!language || pointsTo(exception.doc, general)) return;
  const cases = scopeBeyond(right, wrong).map(({ needs }) => needs);
  const why =
    `This doc does not mention the exception for ${cases.join(", ")}, ` +
    `where “${right.title}” ${says(right, "says the opposite")}.`;
  for (const sentence of sentences(general, exception, language)) {
    const change = placings(general, sentence)
      .map(
        (placing): Change => ({
          kind: "exception",
          path: doc.path,
          hash: doc.hash,
          ...placing,
          why,
          wrong,
          right,
        }),
      )
      .find((one) => !faultIn(one, doc, exception.doc));
    if (change) yield change;
  }
}

/** Whether the words around the rule already send their reader to the exception's doc. */
function pointsTo({ path, meta }: Doc, general: InDoc): boolean {
  const { statement, doc } = general;
  const near = doc.text.slice(statement.start, blockEnd(general) + NEAR).split(/\n#/, 1)[0] ?? "";
  const cited = [
    `“${meta.title}”`,
    `« ${meta.title} »`,
    `[${meta.title}]`,
    path.split("/").at(-1),
    meta.url,
    meta.id,
  ];
  // A title of one word may be there by chance.
  const title = fold(meta.title);
  return (
    cited.some((name) => name && name.length > 3 && near.includes(name)) ||
    (title.includes(" ") && fold(near).includes(title))
  );
}

function sentences(
  { statement: wrong }: InDoc,
  { statement: right, doc }: InDoc,
  language: Language,
): string[] {
  const { only, openings, instead, see } = FIX_WORDING[language];
  const scope = scopeBeyond(right, wrong);
  const needs = scope.map((one) => one.needs).join(", ");
  const holds = (text: string): boolean => {
    const there = new Set(terms(text, language));
    return terms(needs, language).every((term) => there.has(term));
  };
  // A reader's words for the case go into a doc only if the exception's own doc has them.
  if (
    !holds(
      `${doc.path} ${right.title} ${doc.text.slice(Math.max(0, right.start - 20_000), right.end + NEAR)}`,
    )
  )
    return [];
  const fact = scope.length === 1 ? scope[0]?.fact.replaceAll("_", " ") : undefined;
  const plainFact = fact !== "case" && /^\p{L}+(?: \p{L}+)?$/u.test(fact ?? "") ? fact : undefined;
  const cases = plainFact && casesIn(`${wordsOf(right)} ${right.title}`, plainFact, needs, language);
  const opens = [...(cases ? [only(lowerFirst(cases, doc))] : []), ...openings(plainFact, needs)];
  const pointer = see(right.title);

  const canSay = languageOf(right, doc) === language && isStated(right);
  const rule = canSay && saysOneThing(right, language) ? wordsOf(right).replace(/\s*[.!]$/, "") : undefined;
  const standsAlone = rule !== undefined && holds(rule);
  const endings = [
    ...(rule && !standsAlone ? [`${lowerFirst(rule, doc)} (${pointer})`] : []),
    ...(canSay && right.value.kind !== "yesNo" ? [`${instead(right.answer)} (${pointer})`] : []),
    pointer,
  ];
  return [
    ...(standsAlone ? [`${rule} (${pointer}).`] : []),
    ...endings.flatMap((ending) => opens.map((opening) => `${opening}, ${ending}.`)),
  ];
}

/** The doc's own plural for the case: "sale items", where the item type is sale. */
function casesIn(text: string, fact: string, needs: string, language: Language): string | undefined {
  const found = findWords(text, needs);
  if (!found) return undefined;
  const { nounComesLast } = GRAMMARS[language];
  const beside = nounComesLast
    ? /^ \p{L}+s\b/u.exec(text.slice(found.end))
    : /\p{L}+s $/u.exec(text.slice(0, found.start));
  const [noun] = terms(beside?.[0] ?? "", language);
  if (!beside || !noun || !terms(fact, language).includes(noun)) return undefined;
  const words = text.slice(found.start, found.end);
  return nounComesLast ? words + beside[0] : beside[0] + words;
}

/** A word that the doc capitalises inside a sentence is a name. */
function lowerFirst(sentence: string, doc: Doc): string {
  const first = /^\p{Lu}\p{Ll}*(?![\p{L}\d])/u.exec(sentence)?.[0];
  if (!first || new RegExp(`\\p{Ll} ${first}(?!\\p{L})`, "u").test(doc.text)) return sentence;
  return first.toLowerCase() + sentence.slice(first.length);
}

/** Straight after the rule; or, after a row or a lead-in, as a paragraph under its table or list. */
function placings(general: InDoc, sentence: string): Placing[] {
  const { statement, doc } = general;
  const end = blockEnd(general);
  const start =
    end - statement.start <= LONGEST_BEFORE ? statement.start : doc.text.lastIndexOf("\n", end - 1) + 1;
  const newline = doc.text.includes("\r\n") ? "\r\n" : "\n";
  const runsOn = /^[ \t]*\r?\n[ \t]*\S/.test(doc.text.slice(end, end + 200));
  const before = doc.text.slice(start, end);
  const under = { start, before, after: `${before}${newline}${newline}${sentence}${runsOn ? newline : ""}` };
  if (isRow(statement) || /[:;,]$/.test(wordsOf(statement))) return [under];
  return [
    {
      start: statement.start,
      before: statement.quote,
      after: `${statement.quote}${stopFor(statement)} ${sentence}`,
    },
    under,
  ];
}

function stopFor(statement: QuotedStatement): string {
  return /[.!?…]["”’»)\s]*$/.test(wordsOf(statement)) ? "" : ".";
}

/** Where the statement's table, list or paragraph ends. */
function blockEnd({ statement, doc }: InDoc): number {
  const rest = doc.text.slice(statement.end);
  const leadsIn = wordsOf(statement).endsWith(":");
  const ending = /^<tr/i.test(statement.quote)
    ? /(?<=<\/table>)/i
    : isRow(statement)
      ? /\r?\n(?![^\n]*\|)/
      : leadsIn
        ? /(?<=\S)[ \t]*\r?\n(?:\s*\n(?=[\p{L}#])|(?=#))/u
        : /\r?\n(?:[ \t]*\r?\n|#)/;
  return statement.end + (ending.exec(rest)?.index ?? rest.trimEnd().length);
}
