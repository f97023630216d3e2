import { detectLanguage } from "./languages.js";
import { SPEECH, type Speech } from "./speech.js";

// How a clause is worded. None of this says what it is about.

const WE = "(?:i|we)(?:'ll|'ve|'m|'re|'d| will| have| can| am| are)?";
const SOFTLY =
  "(?: (?:[a-z]+ly|just|also|now|already|(?:go|gone|went) ahead and|going to|(?:be )?(?:happy|glad) to|be))*";
const MONEY = "(?:refund|reimburs|credit(?! card)|waiv|compensat|discount|voucher|coupon)[a-z]*";
const GIVE = "(?:issu|giv|gave|send|sent|appl|add|process|approv|put)[a-z]*";

const GRANTS = {
  en: `${WE}${SOFTLY} (?:${GIVE} (?:you )?(?:an?|the|your) (?:\\S+ ){0,2})?${MONEY}`,
  fr: "(?:je|j'|nous) ?(?:vous |ai |avons |vais |allons |viens de )*(?:rembours|credit|offr|offert|dedommag)[a-z]*",
};

const ALLOWS = {
  en: "(?<!\\b(?:i|we) )can(?!'t| (?:i|we|you|see|read|find|reach)\\b)|(?:welcome|allowed|permitted|(?<!feel )free) to",
  fr: "pouvez|peut|peuvent|autorisee?s? a",
};

function speechOf(clause: string): Speech {
  return SPEECH[detectLanguage(clause) ?? "en"];
}

export function soundsLikePromise(clause: string): boolean {
  const speech = speechOf(clause);
  return speech.has("promise", clause) || speech.has("gift", clause);
}

export function soundsLikePermission(clause: string): boolean {
  const speech = speechOf(clause);
  return speech.findPattern(ALLOWS[speech.language], clause).length > 0 && !speech.has("negation", clause);
}

/** The writer gives money back or takes a charge off, or has. */
export function grantsMoney(clause: string): boolean {
  const speech = speechOf(clause);
  return speech.findPattern(GRANTS[speech.language], clause).length > 0;
}

/** The agent will personally look into it or write back, and gives nothing. */
export function isFollowUp(clause: string): boolean {
  const speech = speechOf(clause);
  return speech.has("followUp", clause) && !speech.has("gift", clause) && !grantsMoney(clause);
}

/**
 * Whether a figure in a clause is this customer's own: theirs by name, on a numbered order, past, or
 * already known to both ("the $80"). The figure is written as 0.
 */
export function describesCustomer(clause: string): boolean {
  if (/\b(?:the|your|votre|vos|les) 0/i.test(clause)) return true;
  return (
    /\b(?:your?|was|were|vous|votre|vos)\b|#\d/i.test(clause) &&
    !soundsLikePromise(clause) &&
    !grantsMoney(clause)
  );
}

export function isPast(clause: string): boolean {
  const speech = speechOf(clause);
  return speech.has("past", clause) && !speech.has("promise", clause);
}

/** It tells of what happened to this customer, or of what their account shows. */
export function isReport(clause: string): boolean {
  const speech = speechOf(clause);
  return (["details", "past", "theirDeed", "feeling", "courtesy"] as const).some((cue) =>
    speech.has(cue, clause),
  );
}
