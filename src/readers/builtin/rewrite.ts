import { detectLanguage } from "../../language/languages.js";
import { SPEECH, type Speech } from "../../language/speech.js";
import type { Mend, RewriteRequest } from "../reader.js";
import { isDenied } from "./wording.js";

/** One new sentence per mend, or undefined when any takes more than a negation put in or taken out. */
export function rewriteBuiltIn({ reply, mends }: RewriteRequest): string[] | undefined {
  const language = detectLanguage(reply);
  if (!language) return undefined;
  const speech = SPEECH[language];
  const sentences = mends.map(({ sentence, faults }) =>
    faults.reduce<string | undefined>((text, fault) => {
      const words = turned(fault, speech);
      return words && text?.includes(fault.words) ? text.replace(fault.words, () => words) : undefined;
    }, sentence),
  );
  return sentences.every((sentence) => sentence !== undefined) ? sentences : undefined;
}

/** The same words, with yes for no or no for yes. */
function turned({ words, answer }: Mend["faults"][number], speech: Speech): string | undefined {
  if (answer !== "yes" && answer !== "no") return undefined;
  const denied = isDenied(words, speech);
  if (denied !== (answer === "yes")) return undefined;
  const rule = speech.book[denied ? "affirm" : "negate"].find(([pattern]) => pattern.test(words));
  return rule && words.replace(...rule);
}
