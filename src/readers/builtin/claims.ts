import type { Answer } from "../../engine/answer.js";
import type { Claim, Span } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import type { Case } from "./case.js";
import type { Choice } from "./choose.js";
import { isSameSort } from "./fit.js";
import { impliedLabels } from "./labels.js";
import type { Shelf } from "./shelf.js";
import { isDenied, type Role, roleOf, unitConcepts, weigh, within, wordsAround } from "./subject.js";
import type { Topic } from "./topic.js";
import { chooseFor, chooseValue } from "./value-claims.js";
import { chooseYesNo, yesNo } from "./yes-no.js";

/** A clause of the reply. Offsets are in the reply. */
export interface Clause extends Span {
  sentence: Span;
  /** The line that opens the list it is in. */
  lead?: Span;
}

export interface ClauseReading {
  claims: Omit<Claim, "part">[];
  /** Nothing in the clause was passed over. */
  whole: boolean;
}

const WEIGHT = { sentence: 0.6, customer: 0.5, facts: 0.4, reply: 0.3 };

/** Reads the claims in the clauses of one reply. */
export class ClaimReader {
  readonly #speech: Speech;
  readonly #background: Parameters<typeof weigh>;

  constructor(
    readonly known: Case,
    readonly shelf: Shelf,
    readonly values: FoundValue[],
  ) {
    const { speech, reply, customer, facts } = known;
    this.#speech = speech;
    this.#background = [
      [speech.concepts(customer), WEIGHT.customer],
      [speech.concepts(facts.map(({ value }) => value).join(". ")), WEIGHT.facts],
      [speech.concepts(wordsAround(reply, values)), WEIGHT.reply],
    ];
  }

  read(clause: Clause): ClauseReading {
    const values = this.values.filter((value) => within(value.core, clause) && !this.#isTheirs(value));
    if (values.length === 0) return this.#vague(clause) ?? this.#yesNo(clause);
    // Two values in one role are a sum or a comparison, and the words around them fit either.
    const role = (value: FoundValue): Role => roleOf(value, this.known.reply, this.#speech);
    const hasTwin = (a: FoundValue): boolean =>
      values.some((b) => a !== b && isSameSort(a.answer, b.answer) && role(a) === role(b));
    if (values.some(hasTwin)) return { claims: [], whole: false };
    const readings = values.map((value) => this.#value(clause, value));
    // "With 20 seats the fee is $9": the count only says which fee is meant.
    const settled = readings
      .flatMap(({ claims }) => claims)
      .flatMap(({ statements }) => statements[0]?.conditions ?? []);
    const isTerm = ({ answer }: FoundValue): boolean =>
      answer.kind === "quantity" &&
      answer.bound === "exact" &&
      settled.some(({ state, actual }) => state === "met" && actual === answer);
    const kept = readings.filter((_, index) => !values[index] || !isTerm(values[index]));
    return { claims: kept.flatMap(({ claims }) => claims), whole: kept.every(({ whole }) => whole) };
  }

  /** The customer's own number: "your $84 order", "it came 9 days ago". */
  #isTheirs({ answer, span }: FoundValue): boolean {
    const { reply, customer } = this.known;
    const speech = this.#speech;
    if (answer.kind !== "quantity" || answer.bound !== "exact" || answer.per || answer.amount === 0)
      return false;
    const [before, after] = [reply.slice(0, span.start), reply.slice(span.end, span.end + 24)];
    if (answer.dimension === "duration") return speech.opens("ago", after) || speech.closes("ago", before);
    const isPrice = speech
      .concepts(after)
      .slice(0, 2)
      .some((concept) => speech.concepts(speech.book.price).includes(concept));
    const isGiven = this.known.isFact(answer) || customer.includes(answer.text);
    return (
      speech.closes("their", before) &&
      !isPrice &&
      (isGiven || !speech.has("gift", after)) &&
      (isGiven || answer.dimension === "money")
    );
  }

  #value(clause: Clause, value: FoundValue): ClauseReading {
    const { answer, span } = value;
    const topic = this.#topic(clause, value);
    const choice = chooseFor(answer, topic, this.known, this.shelf);
    const unspoken = !this.shelf.sayings.some(
      (saying) => saying.value && isSameSort(answer, saying.value.answer),
    );
    if (!choice && !unspoken) return { claims: [], whole: false };
    const approximate = this.#speech.closes("roughly", this.known.reply.slice(0, span.start));
    const claim = this.#claim(clause, span, answer, choice);
    return {
      claims: [{ ...claim, hedged: claim.hedged || approximate }],
      whole: !choice || this.#isAllSaid(topic, choice),
    };
  }

  #vague(clause: Clause): ClauseReading | undefined {
    const [found] = this.#speech.find("vagueTiming", this.#text(clause));
    if (!found) return undefined;
    const span = { start: clause.start + found.start, end: clause.start + found.end };
    const topic = this.#topic(clause, undefined, span);
    const own = topic.own.filter((concept) => this.shelf.knows(concept));
    const isDuration = (answer: Answer): boolean =>
      answer.kind === "quantity" && answer.dimension === "duration";
    const choice = chooseValue({ ...topic, own, strange: [] }, isDuration, this.known, this.shelf);
    return {
      claims: [this.#claim(clause, span, null, choice)],
      whole: !choice || this.#isAllSaid(topic, choice),
    };
  }

  #yesNo(clause: Clause): ClauseReading {
    const speech = this.#speech;
    const text = this.#text(clause);
    const topic = this.#topic(clause);
    const denied = isDenied(text, speech);
    const isPlain =
      denied !== undefined &&
      !this.#text(clause.sentence).endsWith("?") &&
      !speech.has("restriction", speech.after("filler", text) ?? text);
    const choice = isPlain ? chooseYesNo(topic, this.known, this.shelf) : undefined;
    if (!choice) return { claims: [], whole: false };
    const claim = this.#claim(
      clause,
      { start: clause.start, end: clause.start + text.replace(/[\s,;:.!]+$/, "").length },
      yesNo(!denied),
      choice,
    );
    const onTerms = choice.statements.some(({ conditions }) =>
      conditions.some(({ kind }) => kind === "requirement"),
    );
    if (onTerms && !speech.has("willDo", text) && !speech.has("done", text))
      return { claims: [], whole: false };
    // A refusal may have a reason of its own, which meeting these terms would not remove.
    if (onTerms && denied && this.#hasOtherGrounds(topic, choice)) return { claims: [], whole: false };
    const stance = denied ? "refuses" : speech.has("done", text) ? "done" : "grants";
    const whole = this.#isAllSaid(topic, choice) && !(onTerms && this.#hasOtherGrounds(topic, choice));
    return { claims: [{ ...claim, stance: onTerms ? stance : "rule" }], whole };
  }

  #hasOtherGrounds({ weights }: Topic, { best }: Choice): boolean {
    const isForeign = ([concept, weight]: [string, number]): boolean =>
      !best.weights.has(concept) && (weight >= WEIGHT.sentence || this.#speech.narrowing.has(concept));
    return this.known.facts.length > 1 || [...weights].some(isForeign);
  }

  #topic(clause: Clause, value?: FoundValue, skipped: Span | undefined = value?.span): Topic {
    const { reply } = this.known;
    const speech = this.#speech;
    const spans = skipped ? [...this.values, { ...(value as FoundValue), span: skipped }] : this.values;
    const plain = (span: Span): string => speech.without("hedge", wordsAround(reply, spans, span));
    // An order number is no part of the subject.
    const words = plain(clause).replace(/^\d{1,2}[.)] |\S*#\S+|\b(?=\S*\d)\S{5,}/g, " ");
    const lead = clause.lead ? speech.concepts(plain(clause.lead)) : [];
    const own = [
      ...new Set([...speech.concepts(words), ...(value ? unitConcepts(value.answer, speech) : [])]),
    ];
    const isMoney = value?.answer.kind === "quantity" && value.answer.dimension === "money";
    const implied = isMoney ? speech.concepts(speech.book.price) : [];
    return {
      words,
      sentence: this.#text(clause.sentence),
      beside: this.values
        .filter((other) => other !== value && within(other.core, clause.sentence))
        .map(({ answer }) => answer),
      own,
      strange: own.filter((concept) => !this.shelf.knows(concept)),
      weights: weigh(
        [own, 1],
        [[...speech.concepts(plain(clause.sentence)), ...lead], WEIGHT.sentence],
        [implied, WEIGHT.customer],
        [speech.concepts(value?.answer.kind === "quantity" ? (value.answer.per ?? "") : ""), WEIGHT.sentence],
        ...this.#background,
      ),
      role: value ? roleOf(value, reply, speech, words) : "plain",
    };
  }

  /** False when the clause goes on to promise, stretch or narrow something that the doc does not. */
  #isAllSaid({ words, own }: Topic, { best }: Choice): boolean {
    const speech = this.#speech;
    const loaded = [...speech.find("policy", words), ...speech.find("gift", words)].flatMap(
      ({ start, end }) => speech.concepts(words.slice(start, end)),
    );
    const names = impliedLabels(words, this.shelf.glossary, speech)
      .filter(({ stated }) => !stated)
      .flatMap(({ options }) => options.flat());
    const unsaid = own.filter((concept) => !best.weights.has(concept));
    const stretches = speech
      .find("sweeping", words)
      .some(
        ({ start, end }) => !best.sentence.text.toLowerCase().includes(words.slice(start, end).toLowerCase()),
      );
    return (
      !stretches &&
      unsaid.length <= 2 &&
      !unsaid.some((concept) => loaded.includes(concept) || names.includes(concept) || /\d/.test(concept))
    );
  }

  #claim(clause: Clause, span: Span, answer: Answer | null, choice?: Choice): Omit<Claim, "part"> {
    const { reply } = this.known;
    const gap = `${reply.slice(clause.start, Math.max(span.start, clause.start))}…${reply.slice(span.end, clause.end)}`;
    const question =
      answer?.kind === "yesNo"
        ? `Yes or no: ${choice?.best.own.length ? this.#speech.without("negation", this.#text(span)) : this.#text(span)}`
        : gap;
    return {
      span,
      text: this.#text(span),
      question: `${question
        .replace(/\s+/g, " ")
        .replace(/[\s,;:.!]+$/, "")
        .trim()}?`,
      answer,
      hedged: this.#speech.has("hedge", reply.slice(clause.sentence.start)),
      stance: "rule",
      deniedBy: choice?.deniedBy,
      statements: choice?.statements ?? [],
    };
  }

  #text({ start, end }: Span): string {
    return this.known.reply.slice(start, end);
  }
}
