import type { Answer } from "../../engine/answer.js";
import { fold } from "../../engine/words.js";
import type { Speech } from "../../language/speech.js";
import { type Label, variantsOf } from "./labels.js";

export interface Fact {
  name: string;
  value: string;
  /** Its value, with the unit that its name may hold: "days since delivery: 12". */
  answer?: Answer;
}

/** The labels that the docs give their variants. */
interface DocLabels {
  family(label: Label): Label[];
  onlyNames(concept: string): boolean;
}

/** A fact, the customer's message or words of the reply, as evidence of which case this is. */
export interface CaseEvidence {
  source: "facts" | "customer" | "reply";
  text: string;
  fact?: Fact;
  affirmed: string[];
  denied: string[];
}

export type EvidenceMatch = "met" | "notMet" | "unsure";

/** A negation reaches over the next few words, or to the end of their clause. */
const REACH = /^(?:\s*[^\s,.;!?]+){0,3}/;
const MOST_OF_IT = 0.6;

export function evidenceOf(source: CaseEvidence["source"], text: string, speech: Speech): CaseEvidence {
  const [first = "", ...negated] = speech.cut("negation", text.replace(/_/g, " "));
  const denied = negated.map((words) => REACH.exec(words)?.[0] ?? "");
  const affirmed = [first, ...negated.map((words) => words.replace(REACH, ""))];
  return {
    source,
    text,
    affirmed: speech.concepts(affirmed.join(". ")),
    denied: speech.concepts(denied.join(". ")),
  };
}

export function factAsEvidence(fact: Fact, speech: Speech): CaseEvidence {
  const { name, value } = fact;
  // In "express: no", it is the name that speaks.
  const said = speech.is("yes", value)
    ? { affirmed: speech.concepts(name), denied: [] }
    : speech.is("no", value)
      ? { affirmed: [], denied: speech.concepts(name) }
      : evidenceOf("facts", value, speech);
  return { ...said, source: "facts", text: `${name}: ${value}`, fact };
}

/** What the evidence says of a label, if anything. */
export function matchEvidence(
  evidence: CaseEvidence,
  label: Label,
  docLabels: DocLabels,
  speech: Speech,
): EvidenceMatch | undefined {
  const { fact, affirmed, denied } = evidence;
  if (fact && fold(fact.name) === fold(label.fact)) {
    if (fold(fact.value) === fold(label.needs)) return "met";
    if (fold(fact.value) === fold(`not ${label.needs}`)) return "notMet";
  }
  const family = docLabels.family(label).filter((other) => !other.rest);
  if (label.rest) {
    const others = family.map((other) => matchEvidence(evidence, other, docLabels, speech));
    if (others.includes("met")) return "notMet";
    return others.length > 0 && others.every((one) => one === "notMet") ? "met" : undefined;
  }

  const isShared = (concept: string): boolean =>
    family.length > 1 && family.every(({ options }) => options.every((one) => one.includes(concept)));
  const strength = (options: string[][], said: string[]): number =>
    Math.max(
      0,
      ...options.map((option) =>
        hits(
          option.every(isShared) ? option : option.filter((concept) => !isShared(concept)),
          said,
          docLabels,
          speech,
        ),
      ),
    );
  // In "Van, small" beside "Van, large", only the second word tells.
  const telling = label.options.filter(
    (option) =>
      !family.some(
        ({ needs, options }) =>
          needs !== label.needs &&
          options.length > 1 &&
          options[0]?.join() === option.join() &&
          option === label.options[0],
      ),
  );
  const [forIt, against] = [
    strength(telling.length > 0 ? telling : label.options, affirmed),
    strength(rivalsOf(label, family, speech), affirmed),
  ];
  if (forIt !== against) return forIt > against ? "met" : "notMet";
  if (forIt > 0) return "unsure";
  if (strength(label.options, denied) > 0) return "notMet";
  return fact && denied.length === 0 && isTheDecidingFact(fact, label, speech) ? "notMet" : undefined;
}

function rivalsOf(label: Label, family: Label[], speech: Speech): string[][] {
  const own = label.options.map(String);
  const variants = label.options.flatMap(([first = "", more]) =>
    more ? [] : variantsOf(first, speech).map((other) => [other]),
  );
  return [...family.flatMap(({ options }) => options), ...variants].filter(
    (option) => !own.includes(String(option)),
  );
}

/** How many of an option's concepts were said, when that is most of them or the one that gives it away. */
function hits(option: string[], said: string[], docLabels: DocLabels, speech: Speech): number {
  const found = option.filter((concept) => said.includes(concept));
  const isTelling = (concept: string): boolean =>
    variantsOf(concept, speech).length > 0 || docLabels.onlyNames(concept);
  return found.length >= option.length * MOST_OF_IT || (option.length === 2 && found.some(isTelling))
    ? found.length
    : 0;
}

/** Its name is the very thing that the label turns on, so any other value rules the label out. */
function isTheDecidingFact({ name }: Fact, label: Label, speech: Speech): boolean {
  const concepts = speech.concepts(name);
  if (concepts.length < 2) return false;
  if (label.turnsOn) return concepts.every((concept) => label.turnsOn?.includes(concept));
  return label.stated && concepts.join() === speech.concepts(label.fact).join();
}
