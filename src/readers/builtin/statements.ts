import { cite } from "../../docs/doc.js";
import type { Span, Statement } from "../../engine/reading.js";
import { type Candidate, scopesOf } from "./candidates.js";
import type { Rule } from "./rules.js";

const ASSUMED = { kind: "requirement", fact: "the case", state: "unknown" } as const;

/** A chosen rule, as the engine takes it. */
export function statementOf(candidate: Candidate): Statement {
  const { rule, assumed } = candidate;
  const { passage, sentence, status, speech } = rule.line;
  return {
    citation: cite(passage.doc, sentence),
    answer: rule.answer,
    answerSpan: spanInDoc(rule),
    ...status,
    discretionary:
      speech.has("discretion", sentence.text) || (!rule.span && speech.has("mayChoose", rule.text)),
    conditions: [...scopesOf(candidate), ...assumed.map((needs) => ({ ...ASSUMED, needs }))],
  };
}

/** Markup can make a sentence's words differ from the doc's text, and then they are not located. */
function spanInDoc({ line: { passage, sentence }, span }: Rule): Span | undefined {
  if (!span) return undefined;
  const words = sentence.text.slice(span.start, span.end);
  const source = passage.doc.text.slice(sentence.start, sentence.end).split(words);
  if (source.length !== sentence.text.split(words).length) return undefined;
  const earlier = sentence.text.slice(0, span.start).split(words).length;
  const start = sentence.start + source.slice(0, earlier).join(words).length;
  return { start, end: start + words.length };
}
