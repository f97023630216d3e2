import { maySee } from "../../engine/doc-meta.js";
import { detectLanguage, LANGUAGES } from "../../language/languages.js";
import { terms } from "../../language/terms.js";
import { byPath } from "../by-path.js";
import type { UnreadableDoc } from "../doc.js";
import { titleFromPath } from "../parse.js";
import { wordsIn } from "../passages.js";
import { outline } from "../split/outline.js";
import { dialectOf } from "../templates/tags.js";
import type { SearchRequest } from "./find.js";
import { SMALL_TALK } from "./query.js";
import type { Searcher } from "./searcher.js";
import { synonymsOf } from "./synonyms.js";

/** Words of file names that say nothing of the subject. */
const FILING = termSet(
  `policy doc document guide manual handbook faq rule term condition procedure process sop macro note info
  scan scanned signed final draft copy old new latest updated version export internal support customer team
  general index readme untitled page file pdf locked encrypted broken corrupt`,
  "politique règle procédure copie ancien nouveau interne client général fichier",
);
/** Words of replies on any subject. One alone does not make a match. */
const EVERYDAY = termSet(
  "account order item product card day business hour week month year time email help service take use",
  "compte commande article produit carte jour ouvré heure semaine mois délai",
);
/** A word in about a third of all passages or more, such as the company's name. */
const COMMON = 1.1;
/** "Within 30 days of delivery" is not about delivery. */
const COUNTED_FROM =
  /\b(days?|weeks?|months?|years?|jours?|mois|ans?) (?:of|from|after|après|suivant|à compter de) (?:the |your |la |votre |l['’])?\p{L}+/giu;
const MAX_LAST_TEXT = 500_000;

function termSet(english: string, french: string): Set<string> {
  return new Set([...terms(english, "en"), ...terms(french, "fr")]);
}

function isTelling(term: string): boolean {
  return term.length > 1 && !/\d/.test(term) && !SMALL_TALK.has(term) && !FILING.has(term);
}

interface Known {
  doc: UnreadableDoc;
  /** Each word of its name, as each language would cut it. */
  name: string[][];
  /** The terms of each paragraph of its last text. */
  paragraphs: Set<string>[];
}

/** Docs that could not be read. One on the reply's subject must be owned up to; one on another must spoil nothing. */
export class UnreadableDocs {
  readonly #known = new Map<string, Known>();

  put(doc: UnreadableDoc): void {
    const text = doc.lastText?.slice(0, MAX_LAST_TEXT) ?? "";
    const language = detectLanguage(text);
    const paragraphs = [...outline(text, dialectOf(doc.path, text))].map(
      (paragraph) => new Set(terms(wordsIn(paragraph), language)),
    );
    const names = [titleFromPath(doc.path), doc.path.split("/").at(-2) ?? ""].map(wordsOfName);
    this.#known.set(doc.path, { doc, name: names.find((words) => words.length > 0) ?? [], paragraphs });
  }

  remove(path: string): void {
    this.#known.delete(path);
  }

  matching({ sentences, customer, audience }: SearchRequest, searcher: Searcher): UnreadableDoc[] {
    if (this.#known.size === 0) return [];
    const language = detectLanguage(sentences.join(" ") || customer);
    const said = [...sentences, customer].map((text) =>
      [...new Set(terms(text.replace(COUNTED_FROM, "$1"), language))].filter(isTelling),
    );
    const subjects = said.map((words) => words.filter((term) => !EVERYDAY.has(term)));
    const asked = new Set([...said.flat(), ...subjects.flat().flatMap((term) => synonymsOf(term).flat())]);
    const isSubject = (term: string): boolean =>
      !EVERYDAY.has(term) &&
      (synonymsOf(term).length > 0 ||
        searcher.matches(term).rarity > COMMON ||
        searcher.matches(term).slots.length < 5);

    const byName = ({ name }: Known): boolean => {
      const met = name.filter((forms) => forms.some((term) => asked.has(term)));
      return met.length > 0 && (met.length === name.length || met.some((forms) => forms.every(isSubject)));
    };
    const byLastText = ({ paragraphs }: Known): boolean =>
      subjects.some((words) => {
        const needed = words.length <= 2 ? 1 : Math.min(4, Math.max(2, words.length * 0.4));
        return paragraphs.some((paragraph) => words.filter((term) => paragraph.has(term)).length >= needed);
      });
    return [...this.#known.values()]
      .filter((known) => maySee(audience, known.doc) && (byName(known) || byLastText(known)))
      .map(({ doc }) => doc)
      .sort(byPath);
  }
}

function wordsOfName(name: string): string[][] {
  const words =
    name
      .normalize("NFC")
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .match(/[\p{L}\d]+/gu) ?? [];
  return words
    .map((word) => LANGUAGES.flatMap((language) => terms(word, language)))
    .filter((forms) => forms.length === LANGUAGES.length && forms.every(isTelling));
}
