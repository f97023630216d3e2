import type { Language } from "./languages.js";

/** The few words that a doc fix adds with no model, and those that tell it when to add none. */
export interface FixWording {
  see(title: string): string;
  /** As a table's cell has them. */
  yes: string;
  no: string;
  /** What agents call a case that no exception is for. */
  ordinary: string[];
  /** Finds words that lean on the text around them, and so mean something else in another doc. */
  leans: RegExp;
  /** Finds an opening that only sets a rule against another. */
  contrast: RegExp;
  /** Finds words that limit the rules around them to some cases or to some time. */
  limits: RegExp;
  /** Finds the words that bring in such a limit, and are no part of it. */
  appliesTo: RegExp;
  /** Finds words that may do so, or may limit only their own sentence. */
  mayLimit: RegExp;
  /** Finds the words by which a doc speaks of all of itself. */
  itself: RegExp;
  /** Finds words of a title that name the doc or its edition, and no case. */
  edition: RegExp;
}

export const FIX_WORDING: Record<Language, FixWording> = {
  en: {
    see: (title) => `see “${title}”`,
    yes: "Yes",
    no: "No",
    ordinary: ["regular", "standard"],
    leans:
      /^(?:it|its|they|their|that|and|or|so)\b|\b(?:th[ei]se?|those|such|here|there(?! is| are)|also|too|otherwise|then|same|(?:above|below)(?! \W?\d)|following|latter|former|others?|that case)\b/i,
    contrast: /^(?:unlike|(?:by|in) contrast|as an exception)\b/i,
    limits:
      /\b(?:except(?:ing|ed)?|exclud\w+|appl(?:y|ies) (?:to|only|in|from|until)|valid|covers|(?:is|are) (?:for|about))\b/i,
    appliesTo: /\b(?:only )?(?:appl(?:y|ies)|(?:is|are) valid)(?: only)?\b/gi,
    mayLimit: /\b(?:only|unless|until|through|provided|limited|ends?|if)\b/i,
    itself: /\bth(?:is|ese) (?:page|doc|document|article|guide|policy|rules|terms)\b/i,
    edition: /\b(?:updated?|revised|current|polic(?:y|ies)|terms|rules?|guide|page|doc|document|v?\d+)\b/gi,
  },
  fr: {
    see: (title) => `voir « ${title} »`,
    yes: "Oui",
    no: "Non",
    ordinary: ["normal", "standard"],
    leans:
      /^(?:ils?|elles?|leurs?|et|ou)\b|(?<!\p{L})(?:ce|cet|cette|ces|cela|ceux|celles?|celui|tel(?:le)?s?|ici|là|aussi|également|sinon|alors|mêmes?|ci-dess\p{L}+|suivante?s?|autres?)(?!\p{L})/iu,
    contrast: /^(?:contrairement|à la différence|par exception|en revanche)/i,
    limits: /(?<!\p{L})(?:sauf|hors|exclu\p{L}*|appliquen?t?|valables?|concernen?t?|réservée?s?)(?!\p{L})/iu,
    appliesTo: /(?:s['’]appliquen?t?|(?:est|sont) valables?)(?: uniquement| seulement)?/giu,
    mayLimit: /(?<!\p{L})(?:uniquement|seulement|seule?s?|jusqu|si)(?!\p{L})/iu,
    itself: /(?<!\p{L})ce(?:t|tte|s)? (?:page|document|article|guide|politique|règles|conditions)(?!\p{L})/iu,
    edition: /(?<!\p{L})(?:mise à jour|politique|conditions|règles?|guide|page|document|v?\d+)(?!\p{L})/giu,
  },
};
