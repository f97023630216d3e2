import type { Language } from "./languages.js";

/** The words that a doc fix may add: mostly a sentence that points from a rule to its exception. */
export interface FixWording {
  /** Before words such as "sale items". */
  only(cases: string): string;
  /** For a case that the doc has no such words for, the most natural first. */
  openings(fact: string | undefined, needs: string): string[];
  instead(answer: string): string;
  see(title: string): string;
  /** As a table's cell has them. */
  yes: string;
  no: string;
}

export const FIX_WORDING: Record<Language, FixWording> = {
  en: {
    only: (cases) => `For ${cases} only`,
    openings: (fact, needs) => [...(fact ? [`When the ${fact} is ${needs}`] : []), `For ${needs} only`],
    instead: (answer) => `it is ${answer} instead`,
    see: (title) => `see the exception in “${title}”`,
    yes: "Yes",
    no: "No",
  },
  fr: {
    only: (cases) => `Pour les ${cases} uniquement`,
    openings: (_, needs) => [`Pour « ${needs} » uniquement`],
    instead: (answer) => `c'est ${answer}`,
    see: (title) => `voir l'exception dans « ${title} »`,
    yes: "Oui",
    no: "Non",
  },
};
