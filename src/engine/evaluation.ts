import type { Condition } from "./reading.js";
import type { Finding, Outcome, Reason, Verdict } from "./result.js";
import type { WeighedStatement } from "./weigh.js";

/** What the rules made of one question. */
export interface Ruling {
  verdict: Verdict;
  reason: Reason;
  /** The sources that it rests on; the first governs. */
  basis: WeighedStatement[];
  /** The conditions that it turns on: missing, unmet or assumed, by the reason. */
  conditions?: Condition[];
  /** The proposal, future rule or rival doc that it is about. */
  against?: WeighedStatement;
  /** In place of the usual one for its reason. */
  headline?: string;
}

/** The sources for one question as the rules narrow them down, and the trace of each step. */
export class Evaluation {
  readonly trace: Finding["trace"] = [];
  readonly setAside = new Map<WeighedStatement, { outcome: Outcome; why: string }>();

  constructor(readonly sources: WeighedStatement[]) {}

  get remaining(): WeighedStatement[] {
    return this.sources.filter((source) => !this.setAside.has(source));
  }

  note(rule: string, note: string): void {
    this.trace.push({ rule, note });
  }

  /** Sets aside each remaining source for which `why` gives a reason. */
  drop(outcome: Outcome, why: (source: WeighedStatement) => string | false | undefined): void {
    const dropped = this.remaining.map((source) => ({ source, reason: why(source) }));
    for (const { source, reason } of dropped) {
      if (!reason) continue;
      this.setAside.set(source, { outcome, why: reason });
      this.note(outcome, `${source.doc.title}, line ${source.citation.line}: ${reason}`);
    }
  }
}
