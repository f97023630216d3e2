import type { Report, ReportedClaim } from "../../src/readers/model/schema.js";

/** What a stand-in model says of one sentence: "chat", its D lines, or its claims in full. */
export type Entry = "chat" | { backed: number[] } | Omit<ReportedClaim, "at">[];

/** A model's answer, from one entry for each R line. */
export function reportOf(entries: Entry[] = [], more: Partial<Report> = {}): Report {
  return {
    chat: entries.flatMap((entry, index) => (entry === "chat" ? index + 1 : [])),
    backed: entries.flatMap((entry, index) => (entry.backed ? [[index + 1, ...entry.backed]] : [])),
    claims: entries.flatMap((entry, index) =>
      Array.isArray(entry) ? entry.map((claim) => ({ at: index + 1, ...claim })) : [],
    ),
    not_found: [],
    warnings: [],
    unanswered: [],
    to_checker: [],
    ...more,
  };
}
