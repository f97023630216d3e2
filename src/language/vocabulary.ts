/** What search and sentence splitting need to know of a language. Words are folded (see `fold`). */
export interface Vocabulary {
  /** Its name in Snowball. */
  stemmer: string;
  stopWords: ReadonlySet<string>;
  /** Words that give the language away in a short reply, besides its stop words. */
  telltales: ReadonlySet<string>;
  /** A full stop after one of these does not end a sentence. */
  abbreviations: ReadonlySet<string>;
  /** Forms of one word that the stemmer keeps apart, with their accents; the first stands for all. */
  families: string[];
  /** An ending that the stemmer does not know, and one that it does to put in its place. */
  ending?: [RegExp, string];
}
