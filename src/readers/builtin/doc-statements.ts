import { cite, type DocSentence, type Passage } from "../../docs/doc.js";
import type { Answer } from "../../engine/answer.js";
import type { Condition, Span, Statement } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import type { Glossary } from "./implied-labels.js";
import { completeLabels, type Families } from "./labelling.js";
import type { Label } from "./labels.js";
import { linesBearingOn, type Skim, skim } from "./skim.js";
import { type DocStatement, statedIn } from "./statements.js";
import { type StatementStatus, statusOf } from "./status.js";

/** What the passages say that bears on a case, in the reply's language, each statement with the cases it is for. */
export class DocStatements {
  readonly statedList: DocStatement[];
  readonly glossary: Glossary;
  readonly #speech: Speech;
  readonly #skims: Skim[];
  readonly #families: Families;
  readonly #standings = new Map<DocSentence, StatementStatus>();

  constructor(passages: Passage[], known: CustomerCase) {
    const { speech } = known;
    this.#speech = speech;
    this.#skims = passages.map((passage) => skim(passage, speech));
    this.statedList = this.#skims.flatMap((one) =>
      statedIn(one, linesBearingOn(known.concepts.all, one, speech), speech),
    );
    const { families, glossary } = completeLabels(this.statedList, this.#skims, known);
    this.#families = families;
    this.glossary = glossary;
    // A rule that claims to replace another for some cases is plain that the case decides.
    for (const stated of this.statedList.filter(
      ({ labels, passage }) => labels.length > 0 && passage.status.length > 0,
    )) {
      if (this.#standing(stated).supersedes.length > 0)
        for (const label of stated.labels) label.stated = true;
    }
  }

  family({ family }: Label): Label[] {
    return this.#families.get(family) ?? [];
  }

  /** Whether any passage speaks of it. */
  knows(concept: string): boolean {
    return this.#skims.some(({ concepts }) => concepts.has(concept));
  }

  /** The most of these concepts that any one sentence speaks of. */
  mostInOneSentence(concepts: string[]): number {
    const counts = this.#skims.flatMap(({ lines }) =>
      lines.map((line) => concepts.filter((concept) => line.concepts.includes(concept)).length),
    );
    return counts.reduce((most, count) => Math.max(most, count), 0);
  }

  /** Whether the rules use it for nothing but naming variants. */
  onlyNames(concept: string): boolean {
    const names = ({ labels }: DocStatement): boolean =>
      labels.some(({ options }) => options.flat().includes(concept));
    return this.statedList.every((stated) => !stated.value || !stated.weights.has(concept) || names(stated));
  }

  isCurrent(stated: DocStatement): boolean {
    const { kind, outdated } = stated.passage.doc.meta;
    const isNews = kind === "slack" || kind === "release_note";
    return !outdated && !isNews && this.#standing(stated).status === "current";
  }

  statement(stated: DocStatement, answer: Answer, conditions: Condition[]): Statement {
    const { passage, sentence, value, words } = stated;
    const speech = this.#speech;
    const isValue = answer === value?.answer;
    return {
      citation: cite(passage.doc, sentence),
      answer,
      answerSpan: isValue ? spanInDoc(stated) : undefined,
      ...this.#standing(stated),
      discretionary: speech.has("discretion", sentence.text) || (!isValue && speech.has("mayChoose", words)),
      conditions,
    };
  }

  #standing({ passage, sentence }: DocStatement): StatementStatus {
    const standing = this.#standings.get(sentence) ?? statusOf(passage, sentence, this.#speech);
    this.#standings.set(sentence, standing);
    return standing;
  }
}

/** Markup can make a sentence's words differ from the doc's text, and then they are not located. */
function spanInDoc({ passage, sentence, value }: DocStatement): Span | undefined {
  if (!value) return undefined;
  const words = sentence.text.slice(value.span.start, value.span.end);
  const source = passage.doc.text.slice(sentence.start, sentence.end).split(words);
  if (source.length !== sentence.text.split(words).length) return undefined;
  const earlier = sentence.text.slice(0, value.span.start).split(words).length;
  const start = sentence.start + source.slice(0, earlier).join(words).length;
  return { start, end: start + words.length };
}
