import type { Reason, Verdict } from "../../engine/result.js";
import { VERDICT_LABELS } from "../../engine/verdicts.js";
import { type ScoredCheck, type Scores, scoresOf } from "../../workflows/eval/scores.js";

/** One case in one run, from 1. It has no mark while the model has not answered. */
export interface CaseRun {
  id: string;
  run: number;
  mark: ScoredCheck | undefined;
}

export interface EvalReport {
  cases: number;
  readers: string[];
  /** Checks that the model did not answer. They are in no score. */
  unanswered: number;
  scores: Scores;
  runs: Scores[];
  misses: { id: string; run: number; expect: Verdict; verdict: Verdict; reason: Reason }[];
}

const MEANINGS: Record<keyof Scores, string> = {
  exact: "got the verdict of their label",
  unsafe: "of the replies that should not pass, passed",
  caught: "of the wrong replies were held",
  passed: "of the right replies passed",
  falseStop: "of the right replies were stopped",
  asked: "of the Ask first replies got it",
  cited: "of the caught replies quoted the right doc",
  fixed: "of the caught replies were corrected",
};

export function reportOn(trials: CaseRun[], runs: number): EvalReport {
  const marksOf = (some: CaseRun[]): ScoredCheck[] => some.flatMap(({ mark }) => mark ?? []);
  const marks = marksOf(trials);
  return {
    cases: trials.length / runs,
    readers: [...new Set(marks.map(({ reader }) => reader))],
    unanswered: trials.length - marks.length,
    scores: scoresOf(marks),
    runs: Array.from({ length: runs }, (_, at) =>
      scoresOf(marksOf(trials.filter(({ run }) => run === at + 1))),
    ),
    misses: trials.flatMap(({ id, run, mark }) =>
      mark && mark.verdict !== mark.expect
        ? [{ id, run, expect: mark.expect, verdict: mark.verdict, reason: mark.reason }]
        : [],
    ),
  };
}

export function printReport({ cases, readers, unanswered, scores, runs, misses }: EvalReport): string {
  const several = runs.length > 1;
  const percent = ({ hits, of }: Scores["exact"]): string => (of ? `${Math.round((100 * hits) / of)}%` : "-");
  const rows = (Object.keys(MEANINGS) as (keyof Scores)[]).map((name) => {
    const { hits, of } = scores[name];
    const each = several && of ? ` (by run: ${runs.map((run) => percent(run[name])).join(", ")})` : "";
    return `${name.padEnd(10)}${percent(scores[name]).padStart(4)} ${`${hits}/${of}`.padStart(8)}  ${MEANINGS[name]}${each}`;
  });
  const missed = misses.map(({ id, run, expect, verdict, reason }) => {
    const name = id.replace(/\p{Cc}/gu, " ") + (several ? `, run ${run}` : "");
    return `${name}: ${VERDICT_LABELS[verdict]} (${reason}), labelled ${VERDICT_LABELS[expect]}`;
  });
  const heading = `Cases: ${cases}. Runs: ${runs.length}. Read by: ${readers.join(", ") || "nothing yet"}.`;
  const gap = unanswered
    ? [`Not answered, and in no score: ${unanswered} of ${cases * runs.length} checks.`]
    : [];
  return [missed, [heading, ...gap], rows]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
