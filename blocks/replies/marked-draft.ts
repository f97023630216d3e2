import { leadingClaim } from "../../src/engine/judge.js";
import type { Span } from "../../src/engine/reading.js";
import type { Result } from "../../src/engine/result.js";
import { overlaps, quoted } from "../../src/engine/words.js";
import { clip, type Run } from "../text.js";

/** What is kept on each side of a mark when the draft is too long to show whole. */
const AROUND = 60;

type Mark = Span & Pick<Run, "style">;

/** The draft with its doubtful words marked. Past `most`, only those and their surroundings. */
export function markedDraft(result: Result, most: number): Run[] {
  const { reply } = result;
  const marks = marksIn(result);
  if (reply.length <= most) return runsOf(reply, marks);
  const runs = shortened(runsOf(reply, marks), most);
  // Quiet marks must not use up the room before the real problem is reached.
  const loud = marks.filter(({ style }) => style?.code);
  const showsAll = loud.every(({ start, end }) =>
    runs.some(({ text, style }) => style?.code && text === reply.slice(start, end)),
  );
  return showsAll ? runs : shortened(runsOf(reply, loud), most);
}

function runsOf(reply: string, marks: Mark[]): Run[] {
  const runs: Run[] = [];
  let from = 0;
  for (const { start, end, style } of marks) {
    if (start < from) continue;
    runs.push({ text: reply.slice(from, start) }, { text: reply.slice(start, end), style });
    from = end;
  }
  runs.push({ text: reply.slice(from) });
  return runs;
}

/** The problem in the headline, and any other stop, stand out. Words that only went unchecked get a quieter mark. */
export function marksIn({ reply, claims, cautions, reason, headline }: Result): Mark[] {
  const lead = leadingClaim(claims);
  const spanOf = (words: string): Span => ({
    start: reply.indexOf(words),
    end: reply.indexOf(words) + words.length,
  });
  const doubted = claims.filter(({ verdict }) => verdict !== "ALLOW");
  const leading =
    lead?.reason === reason ? [] : (cautions.find((caution) => caution.reason === reason)?.words ?? []);
  const loud: Span[] = [
    ...doubted.filter((claim) => claim.verdict !== "CAUTION" || (claim === lead && claim.reason === reason)),
    ...leading
      .slice(0, 1)
      .filter((words) => headline.includes(quoted(words)))
      .map(spanOf),
  ];
  const quiet = [...doubted, ...cautions.flatMap(({ words }) => words.map(spanOf))].filter(
    (span) => !loud.some((one) => overlaps(one, span)),
  );
  return [
    ...loud.map(({ start, end }) => ({ start, end, style: { code: true } })),
    ...quiet.map(({ start, end }) => ({ start, end, style: { italic: true } })),
  ]
    .filter(({ start, end }) => start >= 0 && start < end && end <= reply.length)
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

function shortened(runs: Run[], most: number): Run[] {
  const kept: Run[] = [];
  let left = most;
  for (const [index, run] of runs.entries()) {
    const isBetweenMarks = !run.style && runs.length > 1;
    const text = isBetweenMarks ? elided(run.text, index > 0, index < runs.length - 1) : run.text;
    kept.push({ ...run, text: clip(text, left) });
    // Each run costs room of its own, however short it is.
    left -= text.length + 10;
    if (left <= 0) break;
  }
  return kept;
}

function elided(text: string, keepStart: boolean, keepEnd: boolean): string {
  if (text.length <= AROUND * 2 + 20) return text;
  const start = keepStart ? `${text.slice(0, AROUND).replace(/\s*\S*$/, "")} ` : "";
  const end = keepEnd ? ` ${text.slice(-AROUND).replace(/^\S*\s*/, "")}` : "";
  return `${start}…${end}`;
}
