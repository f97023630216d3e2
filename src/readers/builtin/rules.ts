import type { DocSentence, Passage } from "../../docs/doc.js";
import { labelKind } from "../../docs/markup/marks.js";
import type { Answer } from "../../engine/answer.js";
import type { Span } from "../../engine/reading.js";
import { unique } from "../../engine/words.js";
import { splitClauses } from "../../language/clauses.js";
import { blank, type Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { ANY_CASE, type Label, labelsIn, listedLabel, openingLabel } from "./labels.js";
import { isRow, type Segment, segmentsOfRow } from "./rows.js";
import { type Standing, type StatementStatus, standingOf, statusOf } from "./status.js";
import { type Scanned, scan, valuesIn, yesNo } from "./values.js";
import { type Wording, wordingOf, wordsIn } from "./wording.js";

/** A sentence or row of a doc. Few are ever close to a reply, so each is taken apart only when asked. */
export class Line {
  readonly words: ReadonlySet<string>;
  #scanned?: Scanned;
  #rules?: Rule[];
  #status?: StatementStatus;

  constructor(
    readonly passage: Passage,
    readonly sentence: DocSentence,
    /** The words of its doc's title, its headings and its lead-ins. */
    readonly above: ReadonlySet<string>,
    readonly speech: Speech,
  ) {
    this.words = new Set(wordsIn(sentence.text, speech));
  }

  get scanned(): Scanned {
    this.#scanned ??= scan(this.sentence.text, this.speech);
    return this.#scanned;
  }

  get rules(): Rule[] {
    this.#rules ??= rulesIn(this);
    return this.#rules;
  }

  get status(): StatementStatus {
    this.#status ??= statusOf(this.passage, this.sentence, this.speech);
    return this.#status;
  }

  get standing(): Standing {
    return standingOf(this.passage, this.status);
  }

  mentions(word: string): boolean {
    return this.words.has(word) || this.above.has(word);
  }
}

/** One thing that a doc says: a value in its clause or cell, or the yes or no of a clause without one. */
export interface Rule extends Wording {
  line: Line;
  answer: Answer;
  /** Of the value, in the sentence's text. */
  span?: Span;
  /** The other values in its clause. */
  beside: Answer[];
  /** The words that say what it is about. */
  subject: string[];
  /** The words of its conditions and exceptions. A reply that leaves them out does not pass. */
  terms: string[];
  /** The words that say where something goes, which a reply need not repeat. */
  destination: string[];
  /** Every word that a reply on this rule may use. */
  known: ReadonlySet<string>;
  labels: Label[];
}

const LONGEST_SENTENCE = 600;
const ITEM_NAME = /^([^:|,]{1,60}?)(?: ?:| [-–—]) /;
const NAME_REACH = 20_000;

function rulesIn(line: Line): Rule[] {
  const { sentence, scanned, speech } = line;
  if (!statesARule(line)) return [];
  const segments = isRow(sentence.text)
    ? segmentsOfRow(sentence.text, scanned, speech)
    : segmentsOfProse(line);
  return segments.flatMap((segment) => {
    const values = segment.values.length > 0 || isRow(sentence.text) ? segment.values : [undefined];
    return values.flatMap((value) => ruleOf(line, segment, value) ?? []);
  });
}

/** A question, a note's title, a worked example or an order to staff does not, nor a sentence with a part missing. */
function statesARule({ sentence: { text, hole }, passage, scanned, speech }: Line): boolean {
  if (hole || text.endsWith("?") || text.length > LONGEST_SENTENCE) return false;
  if (labelKind(text) && scanned.values.length === 0 && !speech.has("verb", text)) return false;
  const above = `${passage.headings.at(-1) ?? ""} ${passage.lead.at(-1)?.text ?? ""}`;
  const opening = text.split(" ", 3).join(" ");
  return !speech.has("example", `${above} ${opening}`) && !speech.opens("staffOrder", text);
}

function segmentsOfProse({ sentence: { text }, scanned, passage, speech }: Line): Segment[] {
  const { values, words } = scanned;
  const lead = passage.lead.at(-1)?.text ?? "";
  const opening = /^[^,:]*(?=[,:])/.exec(text)?.[0] ?? "";
  const item = ITEM_NAME.exec(text)?.[1] ?? "";
  const isName = (part: string): boolean =>
    part !== "" && words.startsWith(part) && !speech.has("verb", part);
  const scope = isName(opening) ? openingLabel(opening, speech) : undefined;
  const label =
    scope ??
    (isName(item) && !labelKind(text) ? listedLabel(item, lead.replace(/:$/, ""), speech) : undefined);
  const from = scope ? opening.length + 1 : isName(item) && (label || labelKind(text)) ? item.length + 1 : 0;
  const clauses = splitClauses(
    blank(text, [{ start: 0, end: from }]),
    values.map(({ span }) => span),
    speech,
  );
  const wordsOf = ({ start, end }: Span): string => words.slice(start, end);
  const qualifies = (part: string): boolean => speech.has("restriction", part) || /:\s*$/.test(part);
  const conditions = passage.lead
    .map((one) => one.text)
    .filter((part) => speech.has("restriction", part) || speech.has("negation", part));
  // A bare item of a list ends the sentence that its lead-in began.
  const isItem = !speech.has("verb", text) && lead.endsWith(":");
  return clauses.map((clause, index) => ({
    ...clause,
    values: valuesIn(clause, values),
    name: [...(isItem ? [lead] : conditions), ...clauses.slice(0, index).map(wordsOf).filter(qualifies)].join(
      ". ",
    ),
    terms: clauses
      .slice(index + 1)
      .map(wordsOf)
      .filter(qualifies)
      .join(". "),
    labels: label ? [label] : [],
  }));
}

function ruleOf(line: Line, segment: Segment, value: FoundValue | undefined): Rule | undefined {
  const { speech, scanned } = line;
  const own = withoutPointers(blank(scanned.words, [{ start: 0, end: segment.start }]), speech);
  const clause = blank(own, value ? [value.span] : []).slice(0, segment.end);
  const wording = wordingOf(`${clause}. ${segment.name}`, value, speech);
  if (wording.denied === undefined) return undefined;

  const cut = value ? trailerAt(wording.text.slice(0, segment.end), value, speech) : undefined;
  const trailer = cut === undefined ? "" : wording.text.slice(cut, segment.end);
  const main = new Set(
    wordsIn(blank(wording.text, [{ start: cut ?? segment.end, end: segment.end }]), speech),
  );
  const trailing = wordsIn(trailer, speech).filter((word) => !main.has(word));
  const destination = wording.denied ? [] : destinationIn(wording.text, speech);
  // What a rule leaves out is no case that it is for.
  const inner = labelsIn(speech.cut("except", clause)[0] ?? "", speech);
  const labels = distinct([...segment.labels, ...inner, ...labelsAbove(line)]);
  const naming = labels.flatMap(({ options }) => options.flat());
  const terms = unique([...trailing, ...wordsIn(segment.terms, speech)]);
  const earlier = isRow(line.sentence.text) ? "" : scanned.words.slice(0, segment.start).split(";").at(-1);
  return {
    ...wording,
    line,
    answer: value?.answer ?? yesNo(!wording.denied),
    span: value?.span,
    beside: segment.values.flatMap((other) => (other === value ? [] : other.answer)),
    subject: wording.words.filter(
      (word) => ![trailing, destination, naming].some((set) => set.includes(word)),
    ),
    terms: terms.filter((word) => !naming.includes(word)),
    destination,
    known: new Set([
      ...wording.words,
      ...(wording.start ?? []),
      ...naming,
      ...terms,
      ...wordsIn(earlier ?? "", speech),
      ...line.above,
    ]),
    labels,
  };
}

/** "(See the guide)" is no part of a rule. */
function withoutPointers(text: string, speech: Speech): string {
  return text.replace(/\([^()]*\)/g, (aside) =>
    speech.opens("pointer", aside) ? " ".repeat(aside.length) : aside,
  );
}

/** Where the terms begin that follow a rule which is whole without them: "…, if it is unused". */
function trailerAt(text: string, { span }: FoundValue, speech: Speech): number | undefined {
  const isWhole = speech.concepts(text.slice(0, span.start)).some((word) => word !== speech.price);
  return isWhole ? speech.find("trailer", text).find(({ start }) => start >= span.end)?.start : undefined;
}

export function destinationIn(text: string, speech: Speech): string[] {
  const [cue] = speech.find("destination", text);
  const phrase = cue ? /^(?: ?[\p{Ll}'’-]+)*/u.exec(text.slice(cue.end))?.[0] : "";
  return speech.concepts(speech.cut("eventEnd", phrase ?? "")[0] ?? "");
}

function labelsAbove({ passage: { doc, headings, lead }, sentence, speech, words }: Line): Label[] {
  const near = doc.text.slice(Math.max(0, sentence.start - NAME_REACH), sentence.end + NAME_REACH);
  // A heading is a name, such as a plan's, when the doc's sentences also give it a capital.
  const isName = (heading: string): boolean =>
    /^\p{Lu}[\p{L} ]*$/u.test(heading) && new RegExp(`\\p{Ll} ${heading}(?!\\p{L})`, "u").test(near);
  const named = headings.slice(1).filter(isName);
  return [
    ...lead.flatMap(({ text }) => openingLabel(text.split(/[,:]/, 1)[0] ?? "", speech) ?? []),
    // "Payments and gift cards" is no scope of all that stands under it, and a sentence's own words come first.
    ...[...headings.toReversed(), doc.meta.title].flatMap((heading) => {
      const labels = speech.has("and", heading) ? [] : labelsIn(heading, speech, true);
      const said = labels.filter(({ options }) => options.flat().some((word) => words.has(word)));
      return said.length > 0 ? said : labels;
    }),
    ...named.flatMap((heading) => listedLabel(heading, "", speech) ?? []),
  ];
}

/** The nearest words win, so a clause's own label hides that of its heading. */
function distinct(labels: Label[]): Label[] {
  const areKin = (a: Label, b: Label): boolean =>
    (a.fact === b.fact && a.fact !== ANY_CASE && a.askable) ||
    a.options.flat().some((word) => b.options.flat().includes(word));
  return labels.filter((label, index) => !labels.slice(0, index).some((earlier) => areKin(earlier, label)));
}
