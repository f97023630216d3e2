import type { DocsAnswer, Finding, Result, Verdict } from "../engine/result.js";

// These go to a model as instructions, so they hold no word from a draft or a doc.

const AFTER_CHECK: Record<Verdict, string> = {
  ALLOW:
    "You may send this exact reply, if any `assumptions` in its claims hold. Check again if you change it.",
  CAUTION:
    "The docs do not confirm all of this reply. Remove what is unconfirmed, add any warning that `cautions` quotes, or have a person review it.",
  HOLD: "Do not send this reply. Correct it from each claim's `governing` quote, and check again.",
  ESCALATE: "Do not send this reply. A person must decide, so hand it over.",
  UNAVAILABLE: "The reply was not checked. Do not treat it as correct: try again later, or ask a person.",
};

const AFTER_QUESTION: Record<Verdict, string> = {
  ALLOW: "Answer from the `governing` quotes, then pass your reply to check_reply.",
  CAUTION: "The docs give no firm answer. Do not guess: ask a person.",
  HOLD: "The docs rule this out. Answer from the `governing` quotes, then pass your reply to check_reply.",
  ESCALATE: "The docs do not settle this. A person must decide, so hand it over.",
  UNAVAILABLE: "The docs could not be read. Do not guess: try again later, or ask a person.",
};

const FIND_FACT = "Find out the fact named in `missingFact`, and call again with it in `facts`.";

function lacksFact(verdict: Verdict, findings: Finding[]): boolean {
  return verdict === "ESCALATE" && findings.some(({ missingFact }) => missingFact);
}

export function afterCheck({ verdict, claims, suggestion }: Result): string {
  const step = lacksFact(verdict, claims) ? `Do not send this reply. ${FIND_FACT}` : AFTER_CHECK[verdict];
  return suggestion?.verdict === "ALLOW"
    ? `${step} You may send \`suggestion.text\` instead, word for word, if any condition in its \`headline\` holds.`
    : step;
}

export function afterQuestion({ verdict, findings }: DocsAnswer): string {
  return lacksFact(verdict, findings) ? FIND_FACT : AFTER_QUESTION[verdict];
}

export function afterFix({ fix, fixable, reason }: Result): string {
  if (fix) return "Nothing was changed. Show this fix to the doc's owner, who decides whether to make it.";
  if (fixable)
    return "A doc gave this answer, but its owner must word the fix. check_reply gives the quotes.";
  return reason === "CONFLICT_UNRESOLVED"
    ? "The docs disagree, and their owners must choose which is right. check_reply gives both quotes."
    : "There is no doc fix to propose for this reply. Use check_reply to learn what to do with it.";
}
