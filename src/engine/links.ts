import type { Part, Span } from "./reading.js";
import type { ClaimResult } from "./result.js";
import { overlaps } from "./words.js";

/** A link in a reply, as the docs' own addresses settle it. */
export interface CheckedLink extends Span {
  text: string;
  state: "known" | "dead" | "lookAlike" | "unchecked";
  nearest?: { title: string; url: string };
  /** For a look-alike, the company's own host. */
  ownHost?: string;
}

/** A link that leads nowhere is a claim that does not pass. Any other changes no verdict. */
export function judgeLinks(links: CheckedLink[], parts: Part[]): ClaimResult[] {
  return links
    .filter(({ state }) => state === "dead" || state === "lookAlike")
    .map((link) => {
      const { text, start, end, nearest } = link;
      const sentence = parts.find((part) => overlaps(part, link)) ?? link;
      const headline = link.ownHost
        ? `The link ${text} looks like ${link.ownHost}, but is another site.`
        : `The link ${text} is not a page in your docs.`;
      return {
        text,
        start,
        end,
        sentence: { start: sentence.start, end: sentence.end },
        answer: text,
        question: "Is this link a page in the docs?",
        verdict: "CAUTION",
        reason: "DEAD_LINK",
        headline,
        governing: null,
        others: [],
        assumptions: [],
        missingFact: null,
        trace: [{ rule: "DEAD_LINK", note: headline }],
        ...(nearest && { nearestPage: nearest }),
      };
    });
}
