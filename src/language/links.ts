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
  if (!/\w\.\w|:\/\//.test(text)) return [];
  return findValues(text, "en")
    .filter(({ answer }) => isLink(answer))
    .map(({ span, answer }) => ({ ...span, text: answer.text }));
}
