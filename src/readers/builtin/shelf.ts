import { cite, type Passage } from "../../docs/doc.js";
import type { Answer } from "../../engine/answer.js";
import type { Condition, Span, Statement } from "../../engine/reading.js";
import { detectLanguage, isForeign } from "../../language/languages.js";
import type { Speech } from "../../language/speech.js";
import type { Case } from "./case.js";
import { type Glossary, impliedLabels, type Label, listedLabel } from "./labels.js";
import { type Saying, sayingsIn } from "./sayings.js";
import { standingOf } from "./status.js";

const COMMON_IN_DOCS = 3;

/** Everything that the passages say in the reply's language, each saying with the cases it is for. */
export class Shelf {
  readonly sayings: Saying[];
  readonly glossary: Glossary;
  readonly #speech: Speech;
  readonly #vocabulary: ReadonlySet<string>;
  readonly #families = new Map<string, Label[]>();

  constructor(passages: Passage[], known: Case) {
    const { speech } = known;
    this.#speech = speech;
    const readable = passages.filter((passage) => {
      const text = passage.sentences.map((sentence) => sentence.text).join(" ");
      return !isForeign(text) && (detectLanguage(text) ?? speech.language) === speech.language;
    });
    this.sayings = readable.flatMap((passage) => sayingsIn(passage, speech));
    this.#vocabulary = new Set(this.sayings.flatMap(({ weights }) => [...weights.keys()]));
    this.#labelSections();
    this.#gather();
    this.#dropLoneLabels();
    this.glossary = this.#glossaryWith(known);
    for (const saying of this.sayings) this.#addImplied(saying);
    this.#gather();
    this.#joinFamilies();
    this.#gather();
  }

  family({ family }: Label): Label[] {
    return this.#families.get(family) ?? [];
  }

  /** Whether any passage speaks of it. */
  knows(concept: string): boolean {
    return this.#vocabulary.has(concept);
  }

  isCurrent({ passage, sentence }: Saying): boolean {
    const { kind, outdated } = passage.doc.meta;
    const isNews = kind === "slack" || kind === "release_note";
    return !outdated && !isNews && standingOf(passage, sentence, this.#speech).status === "current";
  }

  statement(saying: Saying, answer: Answer, conditions: Condition[]): Statement {
    const { passage, sentence, value, words } = saying;
    const speech = this.#speech;
    const isValue = answer === value?.answer;
    return {
      citation: cite(passage.doc, sentence),
      answer,
      answerSpan: isValue ? spanInDoc(saying) : undefined,
      ...standingOf(passage, sentence, speech),
      discretionary: speech.has("discretion", sentence.text) || (!isValue && speech.has("mayChoose", words)),
      conditions,
    };
  }

  #gather(): void {
    this.#families.clear();
    for (const label of this.sayings.flatMap(({ labels }) => labels)) {
      const family = this.family(label);
      if (!family.some(({ needs }) => needs === label.needs))
        this.#families.set(label.family, [...family, label]);
    }
  }

  /** Two tables that both have a row for one plan are about the same plans. */
  #joinFamilies(): void {
    const names = (family: Label[]): string[] =>
      family.flatMap(({ fact, options, stated }) =>
        stated ? options.map((option) => `${fact} ${option}`) : [],
      );
    const families = [...this.#families].map(([id, family]) => ({ id, names: names(family) }));
    for (const label of this.sayings.flatMap(({ labels }) => labels)) {
      const own = names(this.family(label));
      label.family =
        families.find((family) => family.names.some((name) => own.includes(name)))?.id ?? label.family;
    }
  }

  /** Sections that say the same thing with other values are variants, named by their headings. */
  #labelSections(): void {
    const parentOf = ({ passage }: Saying): string =>
      [passage.doc.path, ...passage.headings.slice(0, -1), ""].join("\n#");
    const headingOf = ({ passage }: Saying): string => passage.headings.at(-1) ?? "";
    const valued = this.sayings.filter(({ value }) => value);
    for (const saying of valued) {
      const hasTwin = valued.some(
        (other) =>
          parentOf(other) === parentOf(saying) &&
          headingOf(other) !== headingOf(saying) &&
          other.own.length > 0 &&
          other.own.join() === saying.own.join(),
      );
      const label = hasTwin && listedLabel(headingOf(saying), "", parentOf(saying), this.#speech);
      if (label) saying.labels.push(label);
    }
  }

  /** "Note:" is no variant of anything. */
  #dropLoneLabels(): void {
    for (const saying of this.sayings) {
      const isMeant =
        saying.sentence.text.includes(" | ") || this.#speech.opens("scopeOpener", saying.sentence.text);
      saying.labels = saying.labels.filter(
        (label) =>
          isMeant ||
          label.band ||
          this.family(label).length > 1 ||
          !saying.sentence.text.startsWith(label.needs),
      );
    }
  }

  #glossaryWith({ reply, customer, facts }: Case): Glossary {
    const names = new Map<string, Label>();
    const docs = new Map<string, Set<string>>();
    for (const { labels, own, passage, value } of this.sayings) {
      for (const concept of own) docs.set(concept, (docs.get(concept) ?? new Set()).add(passage.doc.path));
      for (const label of labels.filter(({ stated }) => stated && value)) {
        for (const [name, more] of label.options)
          if (name && !more && !names.has(name)) names.set(name, label);
      }
    }
    const common = [...docs].filter(([, paths]) => paths.size >= COMMON_IN_DOCS).map(([concept]) => concept);
    // A company names itself as the subject of its sentences, and in its addresses.
    const selves = this.sayings.flatMap(
      ({ sentence }) =>
        sentence.text.match(/^\p{Lu}\p{L}+(?= (?:\p{Ll}+s|will|may|est|propose|vous) )|(?<=@)\p{L}+/gu) ?? [],
    );
    common.push(...selves.filter((name) => !/s$/.test(name)).flatMap((name) => this.#speech.concepts(name)));
    const ofCase = this.#speech.concepts([reply, customer, ...facts.map(({ value }) => value)].join(". "));
    const ruled = this.sayings.filter(({ value }) => value).flatMap(({ own }) => own);
    return { names, concepts: new Set([...ruled, ...ofCase]), common: new Set(common) };
  }

  /** The nearest words win: a clause's own over its sentence's opening, and those over its headings. */
  #addImplied(saying: Saying): void {
    const { passage, sentence, words, labels } = saying;
    const opening = this.sayings.find((other) => other.sentence === sentence)?.words ?? "";
    const texts: [string, boolean][] = [
      [words, false],
      [this.#speech.opens("scopeOpener", opening) ? (opening.split(",", 1)[0] ?? "") : "", false],
      // "Payments and gift cards" is no scope of all that stands under it.
      ...passage.headings
        .filter((heading) => !this.#speech.has("and", heading))
        .toReversed()
        .map((heading): [string, boolean] => [heading, true]),
    ];
    for (const [text, isTitle] of texts) {
      const fresh = impliedLabels(text, this.glossary, this.#speech, isTitle).filter(
        (label) =>
          !labels.some(
            (had) =>
              had.family === label.family ||
              (had.stated && had.fact === label.fact) ||
              had.options.flat().includes(label.options[0]?.[0] ?? ""),
          ),
      );
      labels.push(...fresh);
    }
  }
}

/** Markup can make a sentence's words differ from the doc's text, and then they are not located. */
function spanInDoc({ passage, sentence, value }: Saying): Span | undefined {
  if (!value) return undefined;
  const words = sentence.text.slice(value.span.start, value.span.end);
  const source = passage.doc.text.slice(sentence.start, sentence.end).split(words);
  if (source.length !== sentence.text.split(words).length) return undefined;
  const earlier = sentence.text.slice(0, value.span.start).split(words).length;
  const start = sentence.start + source.slice(0, earlier).join(words).length;
  return { start, end: start + words.length };
}
