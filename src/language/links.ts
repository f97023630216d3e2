import type { Answer } from "../engine/answer.js";
import type { Span } from "../engine/reading.js";
import { findValues } from "./values.js";

export function isLink(answer: Answer): boolean {
  return (
    answer.kind === "contact" &&
    /^(?:https?:\/\/|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:[/?#:]|$))/i.test(answer.address)
  );
}

/** The web addresses in plain text, with or without their scheme. */
export function findLinks(text: string): (Span & { text: string })[] {
  // Reading values is slow, and most lines hold no address.
  return [...text.matchAll(/[^\n]+/g)]
    .filter(([line]) => /\w\.\w|:\/\//.test(line))
    .flatMap(({ 0: line, index }) =>
      findValues(line, "en")
        .filter(({ answer }) => isLink(answer))
        .map(({ span, answer }) => ({ start: index + span.start, end: index + span.end, text: answer.text })),
    );
}
