import type { Answer, Quantity } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import { settleCondition } from "../../engine/conditions.js";
import type { Claim, Condition } from "../../engine/reading.js";
import { order } from "../../engine/units.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { type CaseEvidence, evidenceOf, matchEvidence } from "./evidence.js";
import type { Label } from "./labels.js";
import { isOf } from "./subject.js";
import type { Topic } from "./topic.js";

/** "Unsure" is unknown to us, though a person might well know: France may or may not be in "Zone 1". */
export interface Scope extends Omit<Condition, "state"> {
  state: Condition["state"] | "unsure";
  deniedBy?: Claim["deniedBy"];
}

type Settled = Omit<Scope, "kind" | "fact" | "needs">;

/** Settles the labels of the docs' statements for one claim or question. */
export class Scopes {
  /** The most trusted first. */
  readonly #witnesses: CaseEvidence[];
  readonly #clause: CaseEvidence;
  readonly #settled = new Map<Label, Scope>();

  constructor(
    readonly topic: Topic,
    readonly known: CustomerCase,
    readonly docStatements: DocStatements,
  ) {
    const { speech, evidenceList } = known;
    const ofReply = evidenceList.findIndex(({ source }) => source === "reply");
    this.#witnesses = evidenceList.toSpliced(ofReply, 0, evidenceOf("reply", topic.sentence, speech));
    // "We don't ship express" is still about express.
    this.#clause = {
      source: "reply",
      text: topic.sentence,
      affirmed: speech.concepts(topic.words),
      denied: [],
    };
  }

  settle(label: Label): Scope {
    let scope = this.#settled.get(label);
    if (!scope) {
      const settled = label.band ? this.#byAmount(label.band) : this.#byWords(label);
      scope = { kind: "scope", fact: label.fact, needs: label.needs, ...settled };
      this.#settled.set(label, scope);
    }
    return scope;
  }

  #byWords(label: Label): Settled {
    const { speech } = this.known;
    const evidence = this.#witnesses.find((one) => matchEvidence(one, label, this.docStatements, speech));
    const state = evidence && matchEvidence(evidence, label, this.docStatements, speech);
    const named = matchEvidence(this.#clause, label, this.docStatements, speech);
    if (evidence && state && (!named || named === state))
      return { state, settledBy: { source: evidence.source, text: evidence.text } };
    if (!named) return { state: this.#mayAsk(label) ? "unknown" : "unsure" };

    // A clause that names a variant is about that variant, whatever this customer has.
    const settled = { state: named, settledBy: { source: "reply", text: this.topic.sentence } } as const;
    if (!evidence?.fact || !label.stated || named !== "met") return settled;
    const deniedBy = { fact: evidence.fact.name, value: evidence.fact.value };
    return state === "notMet" && speech.has("yours", this.topic.sentence)
      ? { ...settled, deniedBy }
      : { state: "unsure" };
  }

  /** Only when nothing given could hold the answer in words that we fail to connect. */
  #mayAsk(label: Label): boolean {
    const { speech, facts, names } = this.known;
    const family = this.docStatements.family(label).map(({ options }) => options.flat());
    const asked = speech.concepts(label.fact);
    const isGiven = facts.some(({ name }) => {
      const isAsked = speech.concepts(name).some((concept) => asked.includes(concept));
      return isAsked || (speech.has("axis", name) && family.length > 1);
    });
    const telling = family
      .flat()
      .filter((concept) => !family.every((concepts) => concepts.includes(concept)));
    const isHinted = this.#witnesses.some(({ affirmed }) =>
      affirmed.some((concept) => telling.includes(concept)),
    );
    return label.stated && !isGiven && !isHinted && names.every((name) => this.docStatements.knows(name));
  }

  #byAmount(band: Quantity): Settled {
    const { beside, sentence } = this.topic;
    const ofReply = beside.map((answer) => ({ answer, source: "reply" as const, text: sentence }));
    const related = [...this.known.amounts, ...ofReply].filter(
      ({ answer }) => isOf(answer, band.dimension) && order(answer, band) !== "unrelated",
    );
    const repeated = related.filter(
      ({ answer, source }) => source === "reply" && compare(answer, band) === "same",
    );
    const [first] = repeated.length > 0 ? repeated : related;
    const states = new Set(
      repeated.length > 0 ? (["met"] as const) : related.map(({ answer }) => standingIn(band, answer)),
    );
    const [state] = states;
    if (!first || !state || state === "unknown" || states.size > 1) return { state: "unsure" };
    const actual = related.at(-1)?.answer;
    const isAmount = actual?.kind === "quantity" && actual.bound === "exact";
    return {
      state,
      settledBy: { source: first.source, text: first.text },
      actual: isAmount ? actual : undefined,
    };
  }
}

function standingIn(band: Quantity, actual: Answer): Condition["state"] {
  if (actual.kind !== "quantity" || actual.bound !== "exact") return "unknown";
  if (band.bound === "exact") return compare(actual, band) === "same" ? "met" : "unknown";
  // No date is compared, so the time does not matter.
  return settleCondition(
    { kind: "scope", fact: "", needs: "", state: "unknown", limit: band, actual },
    new Date(0),
  ).state;
}
