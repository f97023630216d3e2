import type { Answer } from "../../engine/answer.js";
import type { Claim, Span } from "../../engine/reading.js";
import { unique } from "../../engine/words.js";
import { blank, type Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import type { Choice } from "./choose.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { isSameSort } from "./fit.js";
import { hasLooseEnds, hasOtherGrounds } from "./loose-ends.js";
import { isCustomersNumber } from "./own-numbers.js";
import { isDenied, isOf, type Layer, moved, roleOf, unitConcepts, valuesIn, wordsAround } from "./subject.js";
import { type Topic, topicOf, WEIGHT } from "./topic.js";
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

const UNREAD: ClauseReading = { claims: [], whole: false };
/** A list's numbering, or an order number. */
const NO_SUBJECT = /^\d{1,2}[.)] |#\S+|\b(?=\w{0,20}\d)\w{5,}/g;
const PERIOD = /\b(?:minute|hour|day|week|month|year)\b/g;

/** Reads the claims in the clauses of one reply. */
export class ClaimReader {
  readonly #speech: Speech;
  /** The reply with its values and hedges blanked. */
  readonly #words: string;
  readonly #wholeReply: Layer;
  readonly #lastHedge: number;

  constructor(
    readonly known: CustomerCase,
    readonly docStatements: DocStatements,
  ) {
    const { speech, reply, values } = known;
    const hedges = speech.find("hedge", reply);
    this.#speech = speech;
    this.#words = blank(wordsAround(reply, values), hedges);
    this.#wholeReply = [speech.concepts(this.#words), WEIGHT.reply];
    this.#lastHedge = hedges.at(-1)?.start ?? -1;
  }

  read(clause: Clause): ClauseReading {
    const all = valuesIn(clause, this.known.values);
    const values = all.filter((value) => !isCustomersNumber(value, this.known));
    if (values.length === 0) return this.#vague(clause) ?? (all.length > 0 ? UNREAD : this.#yesNo(clause));
    if (this.#hasTwins(values)) return UNREAD;
    const readings = values.map((value) => ({ value, ...this.#value(clause, value) }));
    // "With 20 seats the fee is $9": the count only says which fee is meant.
    const terms = readings.flatMap(({ claims }) => claims[0]?.statements[0]?.conditions ?? []);
    const kept = readings.filter(
      ({ value }) => !terms.some(({ state, actual }) => state === "met" && actual === value.answer),
    );
    return { claims: kept.flatMap(({ claims }) => claims), whole: kept.every(({ whole }) => whole) };
  }

  /** Two values in one role are a sum or a comparison, and the words around them fit either. */
  #hasTwins(values: FoundValue[]): boolean {
    const roles = values.map((value) => roleOf(value, this.known.reply, this.#speech));
    return values.some((a, first) =>
      values.some(
        (b, second) => first < second && roles[first] === roles[second] && isSameSort(a.answer, b.answer),
      ),
    );
  }

  #value(clause: Clause, value: FoundValue): ClauseReading {
    const { answer, span } = value;
    const topic = this.#topic(clause, value);
    const choice = chooseFor(answer, topic, this.known, this.docStatements);
    const docsHaveSuch = this.docStatements.statedList.some(
      (stated) => stated.value && isSameSort(answer, stated.value.answer),
    );
    if (!choice && docsHaveSuch) return UNREAD;
    const claim = this.#claim(clause, span, answer, choice);
    const hedged = claim.hedged || this.#speech.closes("roughly", this.known.reply.slice(0, span.start));
    return { claims: [{ ...claim, hedged }], whole: !choice || this.#isWhole(topic, choice) };
  }

  #vague(clause: Clause): ClauseReading | undefined {
    const [found] = this.#speech.find("vagueTiming", this.#text(clause));
    if (!found) return undefined;
    const span = moved(found, clause.start);
    const topic = this.#topic(clause, undefined, found);
    // The docs' answer is only shown beside a vague claim, so chatter need not stand in its way.
    const own = topic.own.filter((concept) => !topic.strange.includes(concept));
    const choice = chooseValue(
      { ...topic, own, strange: [] },
      (answer) => isOf(answer, "duration"),
      this.known,
      this.docStatements,
    );
    return {
      claims: [this.#claim(clause, span, null, choice)],
      whole: !choice || this.#isWhole(topic, choice),
    };
  }

  #yesNo(clause: Clause): ClauseReading {
    const speech = this.#speech;
    const text = this.#text(clause);
    const denied = isDenied(text, speech);
    const isQualified = speech.has("restriction", speech.past("filler", text));
    // In "we don't sell hats or gloves", the "not" reaches past the "or".
    const before = this.#text({ start: clause.sentence.start, end: clause.start });
    const mayInherit = !denied && speech.opens("and", text) && speech.has("negation", before);
    if (denied === undefined || isQualified || mayInherit || this.#text(clause.sentence).endsWith("?"))
      return UNREAD;
    const topic = this.#topic(clause);
    const choice = chooseYesNo(topic, this.known, this.docStatements);
    if (!choice) return UNREAD;
    const span = { start: clause.start, end: clause.start + text.replace(/[\s,;:.!]{1,8}$/, "").length };
    const claim = this.#claim(clause, span, yesNo(!denied), choice);
    const onTerms = choice.statements.some(({ conditions }) =>
      conditions.some(({ kind }) => kind === "requirement"),
    );
    if (!onTerms) return { claims: [claim], whole: this.#isWhole(topic, choice) };

    // Meeting these terms settles nothing when the case may turn on something else as well.
    const isOpen = hasOtherGrounds(topic, choice.best, this.known);
    const done = speech.has("done", text);
    if ((denied && isOpen) || !(done || speech.has("willDo", text))) return UNREAD;
    const stance = denied ? "refuses" : done ? "done" : "grants";
    return { claims: [{ ...claim, stance }], whole: !isOpen && this.#isWhole(topic, choice) };
  }

  #isWhole(topic: Topic, { best }: Choice): boolean {
    return !hasLooseEnds(topic, best, this.docStatements, this.#speech);
  }

  #topic(clause: Clause, value?: FoundValue, skipped?: Span): Topic {
    const speech = this.#speech;
    const { reply, values } = this.known;
    const wordsOf = ({ start, end }: Span): string => this.#words.slice(start, end);
    const words = blank(wordsOf(clause), skipped ? [skipped] : []).replace(NO_SUBJECT, " ");
    const answer = value?.answer;
    const rate = answer?.kind === "quantity" ? (answer.per ?? "") : "";
    const given = {
      words,
      sentence: this.#text(clause.sentence),
      beside: valuesIn(clause.sentence, values)
        .filter((other) => other !== value)
        .map((other) => other.answer),
      own: unique([...speech.concepts(words), ...(answer ? unitConcepts(answer, speech) : [])]),
      per: speech.concepts(rate.replace(PERIOD, "")),
      role: value ? roleOf(value, reply, speech, words) : "plain",
    };
    const context: Layer[] = [
      [
        speech.concepts(`${wordsOf(clause.lead ?? clause)}. ${wordsOf(clause.sentence)}. ${rate}`),
        WEIGHT.sentence,
      ],
      [isOf(answer, "money") ? speech.concepts(speech.book.price) : [], WEIGHT.implied],
      this.#wholeReply,
    ];
    return topicOf(given, context, this.known, this.docStatements);
  }

  #claim(clause: Clause, span: Span, answer: Answer | null, choice?: Choice): Omit<Claim, "part"> {
    const text = this.#text(span);
    const [before, after] = [
      this.#text({ ...clause, end: span.start }),
      this.#text({ ...clause, start: span.end }),
    ];
    const question = answer?.kind === "yesNo" ? `Is it so that “${text}”` : `${before}…${after}`;
    return {
      span,
      text,
      question: `${question.replace(/\s+/g, " ").replace(/[ ,;:.!?]{1,8}$/, "")}?`,
      answer,
      // "I may be wrong" also takes back what came before it.
      hedged: this.#lastHedge >= clause.sentence.start,
      stance: "rule",
      deniedBy: choice?.deniedBy,
      statements: choice?.statements ?? [],
    };
  }

  #text({ start, end }: Span): string {
    return this.known.reply.slice(start, end);
  }
}
