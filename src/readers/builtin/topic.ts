import type { Answer } from "../../engine/answer.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { type Layer, type Role, type Weights, weigh } from "./subject.js";

/** What a claim or a question is about, never what it answers. */
export interface Topic {
  /** Its clause, with the values blanked. */
  words: string;
  sentence: string;
  /** The other values in its sentence, which may say what case it is for. */
  beside: Answer[];
  role: Role;
  /** What its value is charged by, apart from time: "seat". */
  per: string[];
  /** The concepts that a doc has to speak of. */
  own: string[];
  /** Those of them that no passage has: mostly chatter, so they count for less against a match. */
  strange: string[];
  /** Those that the customer's message or the facts have. */
  given: string[];
  /** With those of the rest of the reply, the customer's message and the facts. */
  weights: Weights;
}

export const WEIGHT = { sentence: 0.6, customer: 0.5, implied: 0.5, facts: 0.4, reply: 0.3 };

export function topicOf(
  clause: Omit<Topic, "strange" | "given" | "weights">,
  context: Layer[],
  known: CustomerCase,
  docStatements: DocStatements,
): Topic {
  const { own } = clause;
  return {
    ...clause,
    given: own.filter((concept) => [...known.concepts.customer, ...known.concepts.facts].includes(concept)),
    strange: own.filter((concept) => !docStatements.knows(concept)),
    weights: weigh(
      [own, 1],
      [known.concepts.customer, WEIGHT.customer],
      [known.concepts.facts, WEIGHT.facts],
      ...context,
    ),
  };
}
