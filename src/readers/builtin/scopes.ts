import type { Answer, Quantity } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import { settleCondition } from "../../engine/conditions.js";
import type { Claim, Condition } from "../../engine/reading.js";
import { order } from "../../engine/units.js";
import type { Speech } from "../../language/speech.js";
import { findValues } from "../../language/values.js";
import { fold } from "../../language/words.js";
import type { Case } from "./case.js";
import { type Label, variantsOf } from "./labels.js";
import type { Shelf } from "./shelf.js";
import type { Topic } from "./topic.js";

/** "Unsure" is unknown to us, though a person might well know: France may or may not be in "Zone 1". */
export interface Scope extends Omit<Condition, "state"> {
  state: Condition["state"] | "unsure";
  deniedBy?: Claim["deniedBy"];
}

interface Witness {
  source: "facts" | "customer" | "reply";
  text: string;
  fact?: { name: string; value: string };
}

type Said = "met" | "notMet" | "unsure";

/** Settles the labels of the docs' sayings for one claim or question. */
export class Scopes {
  readonly #witnesses: Witness[];
  readonly #settled = new Map<Label, Scope>();

  constructor(
    readonly topic: Topic,
    readonly known: Case,
    readonly shelf: Shelf,
  ) {
    this.#witnesses = [
      ...known.facts.map((fact): Witness => ({ source: "facts", text: `${fact.name}: ${fact.value}`, fact })),
      { source: "customer", text: known.customer },
      { source: "reply", text: topic.sentence },
      { source: "reply", text: known.reply },
    ];
  }

  settle(label: Label): Scope {
    const scope = this.#settled.get(label) ?? {
      kind: "scope",
      fact: label.fact,
      needs: label.needs,
      ...this.#state(label),
    };
    this.#settled.set(label, scope);
    return scope;
  }

  #state(label: Label): Pick<Scope, "state" | "settledBy" | "deniedBy"> {
    if (label.band) return this.#inBand(label.band);
    const heard = this.#witnesses
      .map((witness) => ({ witness, state: this.#hear(label, witness) }))
      .find(({ state }) => state);
    const settledBy = heard && { source: heard.witness.source, text: heard.witness.text };
    // A clause that names a variant is about that variant, whatever this customer has.
    const own: Witness = { source: "reply", text: this.topic.words.replace(/\s+/g, " ").trim() };
    const named = this.#hear(label, { ...own, text: this.known.speech.without("negation", own.text) });
    if (!named || named === heard?.state)
      return { state: heard?.state ?? (this.#mayAsk(label) ? "unknown" : "unsure"), settledBy };
    const fact = heard?.witness.fact;
    if (!fact || !label.stated || named !== "met") return { state: named, settledBy: own };
    if (!this.known.speech.has("yours", this.topic.sentence)) return { state: "unsure" };
    return { state: named, settledBy: own, deniedBy: { fact: fact.name, value: fact.value } };
  }

  #hear(label: Label, witness: Witness): Said | undefined {
    const { speech } = this.known;
    const family = this.shelf.family(label).filter((other) => !other.rest);
    const { fact } = witness;
    if (fact && fold(fact.name) === fold(label.fact)) {
      if (fold(fact.value) === fold(label.needs)) return "met";
      if (fold(fact.value) === fold(`not ${label.needs}`)) return "notMet";
    }
    if (label.rest) {
      const states = family.map((other) => this.#hear(other, witness));
      if (states.includes("met")) return "notMet";
      return states.length > 0 && states.every((state) => state === "notMet") ? "met" : undefined;
    }
    const { affirmed, denied } = conceptsOf(witness, speech);
    const shared = (concept: string): boolean =>
      family.length > 1 && family.every(({ options }) => options.every((one) => one.includes(concept)));
    const isTelling = (concept: string): boolean =>
      variantsOf(concept, speech).length > 0 ||
      this.shelf.sayings.every(
        (saying) =>
          !saying.weights.has(concept) ||
          (saying.own.includes(concept) &&
            (saying.labels.some(({ options }) => options.flat().includes(concept)) || !saying.value)),
      );
    const strength = (options: string[][], said: string[]): number =>
      Math.max(
        0,
        ...options.map((option) =>
          hits(option.every(shared) ? option : option.filter((concept) => !shared(concept)), said, isTelling),
        ),
      );
    const mine = label.options.map(String);
    const rivals = [
      ...family.flatMap(({ options }) => options),
      ...label.options.flatMap(([first = "", more]) =>
        more ? [] : variantsOf(first, speech).map((other) => [other]),
      ),
    ].filter((option) => !mine.includes(String(option)));
    const [forIt, against] = [strength(label.options, affirmed), strength(rivals, affirmed)];
    if (forIt !== against) return forIt > against ? "met" : "notMet";
    if (forIt > 0) return "unsure";
    if (strength(label.options, denied) > 0) return "notMet";
    return fact && denied.length === 0 && namesAnother(label, fact, speech) ? "notMet" : undefined;
  }

  /** Only when nothing given could hold the answer in words that we fail to connect. */
  #mayAsk(label: Label): boolean {
    const { speech, facts, customer, reply } = this.known;
    const asked = speech.concepts(label.fact);
    const isStrange = (word: string): boolean =>
      !speech.concepts(word).every((concept) => this.shelf.knows(concept));
    const names = [customer, speech.after("greeting", reply)?.replace(/^[^,.!]{0,30}/, "") ?? reply].flatMap(
      (text) => text.match(/(?<=\p{Ll} )\p{Lu}\p{L}+/gu) ?? [],
    );
    const related = facts.some(
      ({ name }) =>
        speech.has("axis", name) &&
        (speech.concepts(name).some((concept) => asked.includes(concept)) ||
          this.shelf.family(label).length > 1),
    );
    const said = speech.concepts(this.#witnesses.map(({ text }) => text).join(". "));
    const hinted = this.shelf
      .family(label)
      .some(({ options }) =>
        options
          .flat()
          .some(
            (concept) =>
              said.includes(concept) &&
              !this.shelf.family(label).every((one) => one.options.flat().includes(concept)),
          ),
      );
    return label.stated && !related && !hinted && !names.some(isStrange);
  }

  #inBand(band: Quantity): Pick<Scope, "state" | "settledBy" | "actual"> {
    const { facts, customer, speech } = this.known;
    const { beside, sentence } = this.topic;
    const isRelated = (value?: Answer): value is Quantity =>
      value?.kind === "quantity" && value.dimension === band.dimension && order(value, band) !== "unrelated";
    const ofReply = { source: "reply", text: sentence } as const;
    if (beside.some((value) => isRelated(value) && compare(value, band) === "same"))
      return { state: "met", settledBy: ofReply };
    const given = [
      ...facts.map(({ name, value, answer }) => ({
        answer,
        by: { source: "facts", text: `${name}: ${value}` } as const,
      })),
      ...findValues(customer, speech.language).map(({ answer }) => ({
        answer,
        by: { source: "customer", text: answer.text } as const,
      })),
      ...beside.map((answer) => ({ answer, by: ofReply })),
    ].filter(({ answer }) => isRelated(answer));
    const states = given.map(({ answer }) => {
      const condition: Condition = {
        kind: "scope",
        fact: "",
        needs: "",
        state: "unknown",
        limit: band,
        actual: answer,
      };
      if (isRelated(answer) && (answer.bound !== "exact" || band.bound === "exact"))
        return compare(answer, band) === "differs" ? "notMet" : "unknown";
      // No date is compared, so the time does not matter.
      return settleCondition(condition, new Date(0)).state;
    });
    const [state] = states;
    return state && state !== "unknown" && states.every((one) => one === state)
      ? { state, settledBy: given[0]?.by, actual: given.at(-1)?.answer }
      : { state: "unsure" };
  }
}

/** How many of an option's concepts were said, when that is most of them or the one that names a variant. */
function hits(option: string[], said: string[], isTelling: (concept: string) => boolean): number {
  const found = option.filter((concept) => said.includes(concept));
  const isNamed = option.length === 2 && found.some(isTelling);
  return isNamed || found.length >= option.length * 0.6 ? found.length : 0;
}

function conceptsOf({ text, fact }: Witness, speech: Speech): { affirmed: string[]; denied: string[] } {
  if (fact && speech.is("yes", fact.value)) return { affirmed: speech.concepts(fact.name), denied: [] };
  if (fact && speech.is("no", fact.value)) return { affirmed: [], denied: speech.concepts(fact.name) };
  const [first = "", ...negated] = speech.cut("negation", (fact?.value ?? text).replace(/_/g, " "));
  // A negation reaches over the next few words, or to the end of their clause.
  const reach = negated.map((words) => /^(?:\s*[^\s,.;!?]+){0,3}/.exec(words)?.[0] ?? "");
  const rest = negated.map((words, index) => words.slice(reach[index]?.length));
  return {
    affirmed: speech.concepts([first, ...rest].join(". ")),
    denied: speech.concepts(reach.join(". ")),
  };
}

/** The fact is the very one that the label turns on, and has another value. */
function namesAnother(label: Label, { name }: { name: string }, speech: Speech): boolean {
  const concepts = speech.concepts(name);
  if (label.turnsOn)
    return concepts.length > 1 && concepts.every((concept) => label.turnsOn?.includes(concept));
  return label.stated && concepts.length > 1 && concepts.join() === speech.concepts(label.fact).join();
}
