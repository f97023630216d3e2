import { isPlanLimit } from "../../docs/split/notes.js";
import { unique } from "../../engine/words.js";
import type { CustomerCase } from "./customer-case.js";
import { labelsIn } from "./labels.js";
import { isRow } from "./rows.js";
import type { Rule } from "./rules.js";
import type { Topic } from "./topic.js";
import { scan } from "./values.js";

const BYLINE = /^\p{L}+:(?:\P{L}+\p{Lu}\p{L}*)+\P{L}*$/u;

/** Whether a plan limit or a warning bears on this customer is more than words can tell. */
export function isLimitedByNote(rule: Rule, topic: Topic, known: CustomerCase): boolean {
  return notesOn(rule).some((note) => !isApart(note, rule) && !unusualCaseIn(note, topic, known));
}

/** What a pass on the rule takes for granted: that the case is none of the unusual ones in its notes. */
export function assumedBy(rule: Rule, topic: Topic, known: CustomerCase): string[] {
  const cases = notesOn(rule).flatMap((note) => unusualCaseIn(note, topic, known) ?? []);
  return unique(cases).map((name) => `not “${name}”`);
}

/** A passage's notes leave out its own sentences, and a limit may be one of those. */
function notesOn({ line: { passage, sentence, speech } }: Rule): string[] {
  const limits = passage.sentences.filter(
    ({ text }) =>
      !isRow(text) && (isPlanLimit(text) || (speech.has("only", text) && speech.has("offered", text))),
  );
  return [...passage.notes, ...limits]
    .filter(
      ({ start, text }) =>
        start !== sentence.start &&
        (!BYLINE.test(text) || speech.has("axis", text) || speech.has("only", text)),
    )
    .map(({ text }) => text);
}

/** A row of prices limits nothing. Nor does a note on a thing of its own limit a figure that grants nothing. */
function isApart(note: string, { line, span, text }: Rule): boolean {
  const { speech } = line;
  if (isRow(note)) return scan(note, speech).values.length > 0;
  const [opening = "", rest] = speech.cut("verb", note.replace(/^\p{L}+: /u, ""));
  const subject = rest === undefined || speech.has("definite", opening) ? [] : speech.concepts(opening);
  const isOwn =
    subject.length > 1 && !speech.has("only", opening) && !subject.some((word) => line.mentions(word));
  return isOwn && span !== undefined && !speech.has("window", text);
}

function unusualCaseIn(note: string, topic: Topic, known: CustomerCase): string | undefined {
  const { speech } = known;
  if (isPlanLimit(note) || speech.has("only", note)) return undefined;
  const isUnnamed = (word: string): boolean =>
    speech.unusual.has(word) && !known.says(word) && !topic.sentence.includes(word);
  const [subject = ""] = speech.cut("verb", note);
  return labelsIn(subject, speech).find(({ options }) => options.flat().every(isUnnamed))?.needs;
}
