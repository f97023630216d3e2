import type { Language } from "./languages.js";

const HOLDING_LINES: Record<Language, string> = {
  en: "Let me confirm this with the team and get back to you.",
  fr: "Je vérifie ce point avec l'équipe et je reviens vers vous.",
};

/** One sentence that promises nothing, to stand in for what the docs leave uncertain. */
export function holdingLine(language: Language = "en"): string {
  return HOLDING_LINES[language];
}
