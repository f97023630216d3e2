import type { Reason, Result, Verdict } from "../../engine/result.js";

/** What a person says that a check should give. */
export interface Expectation {
  expect: Verdict;
  /** Paths of the docs that settle it. */
  evidence: string[];
  /** A corrected reply must hold one of these. */
  suggestionHas: string[];
}

/** One check against its label. It holds nobody's text, so it is safe to keep between sittings. */
export interface ScoredCheck {
  expect: Verdict;
  verdict: Verdict;
  reason: Reason;
  reader: string;
  /** These two are set on a Hold that was caught, where the label allows it. */
  cited?: boolean;
  fixed?: boolean;
}

export function markOf({ expect, evidence, suggestionHas }: Expectation, result: Result): ScoredCheck {
  const { verdict, reason, reader, claims, suggestion } = result;
  const mark: ScoredCheck = { expect, verdict, reason, reader: [reader.name, reader.model].join(" ").trim() };
  if (expect !== "HOLD" || verdict !== "HOLD") return mark;
  if (evidence.length > 0) {
    mark.cited = claims.some(
      (claim) => claim.verdict === "HOLD" && evidence.includes(claim.governing?.path ?? ""),
    );
  }
  if (suggestionHas.length > 0) {
    mark.fixed = suggestionHas.some((words) => suggestion?.text.toLowerCase().includes(words.toLowerCase()));
  }
  return mark;
}

/** Each says whether a mark scores, or gives undefined where it does not count. */
const SCORES = {
  exact: ({ expect, verdict }) => verdict === expect,
  unsafe: ({ expect, verdict }) => (expect === "ALLOW" ? undefined : verdict === "ALLOW"),
  caught: ({ expect, verdict }) => (expect === "HOLD" ? verdict === "HOLD" : undefined),
  passed: ({ expect, verdict }) => (expect === "ALLOW" ? verdict === "ALLOW" : undefined),
  falseStop: ({ expect, verdict }) =>
    expect === "ALLOW" ? verdict === "HOLD" || verdict === "ESCALATE" : undefined,
  asked: ({ expect, verdict }) => (expect === "ESCALATE" ? verdict === "ESCALATE" : undefined),
  cited: ({ cited }) => cited,
  fixed: ({ fixed }) => fixed,
} satisfies Record<string, (mark: ScoredCheck) => boolean | undefined>;

export type Scores = Record<keyof typeof SCORES, { hits: number; of: number }>;

export function scoresOf(marks: ScoredCheck[]): Scores {
  const entries = Object.entries(SCORES).map(([name, scores]) => {
    const counted = marks.map((mark) => scores(mark)).filter((hit) => hit !== undefined);
    return [name, { hits: counted.filter(Boolean).length, of: counted.length }];
  });
  return Object.fromEntries(entries);
}
