import type { Answer } from "../../engine/answer.js";
import type { Role, Weights } from "./subject.js";

/** What a claim or a question is about, never what it answers. */
export interface Topic {
  /** Its clause, with the values blanked. */
  words: string;
  sentence: string;
  /** The other values in its sentence, which may say what case it is for. */
  beside: Answer[];
  /** The concepts that a doc has to speak of. */
  own: string[];
  /** Those of them that no passage has: mostly chatter, so they count for less against a match. */
  strange: string[];
  /** With those of the rest of the reply, the customer's message and the facts. */
  weights: Weights;
  role: Role;
}
