import type { Answer } from "../../engine/answer.js";
import type { Speech } from "../../language/speech.js";
import { destinationIn } from "./rules.js";
import { type Wording, wordsIn } from "./wording.js";

/** What a clause of the reply or a question is about. */
export interface Topic extends Wording {
  /** What the reply gives; none for a question or a vague claim. */
  answer?: Answer;
  /** Whether a doc's answer is of the sort wanted. */
  suits(answer: Answer): boolean;
  /** The other values in its clause. */
  beside: Answer[];
  /** The words of its whole sentence. */
  sentence: string[];
  destination: string[];
  /** The words of each phrase that points at one thing: "the kettle", "your order". */
  particulars: string[][];
  /** The words of its reasons and conditions: "if you change your mind". */
  remarks: string[];
}

/** A capital makes a name, which may be that of a plan or a place. */
const PHRASE = /^(?: ?[\p{Ll}-]+){1,4}/u;

export function topicOf(
  wording: Wording,
  given: Pick<Topic, "answer" | "suits" | "beside" | "sentence">,
  speech: Speech,
): Topic {
  const { text } = wording;
  const parts = text.split(/[,:;()]|\s[-–—]\s|—/).map((part) => speech.cut("remark", part));
  const main = new Set(parts.flatMap(([first = ""]) => wordsIn(first, speech)));
  return {
    ...wording,
    ...given,
    destination: destinationIn(text, speech),
    particulars: speech.find("definite", text).map(({ end }) => nounsAt(text.slice(end), speech)),
    remarks: parts
      .flatMap(([, ...rest]) => wordsIn(rest.join(" "), speech))
      .filter((word) => !main.has(word)),
  };
}

/** The words up to the first that carries no subject, or names what policies are about. */
function nounsAt(text: string, speech: Speech): string[] {
  const words = (PHRASE.exec(text)?.[0].trim().split(" ") ?? []).map((word) =>
    speech.has("policy", word) ? [] : wordsIn(word, speech),
  );
  const end = words.findIndex((one) => one.length === 0);
  return words.slice(0, end < 0 ? undefined : end).flat();
}
