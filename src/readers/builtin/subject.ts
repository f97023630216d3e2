import type { Answer } from "../../engine/answer.js";
import type { Span } from "../../engine/reading.js";
import { blank, type Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";

/** How strongly each concept belongs to a subject, from 0 to 1. */
export type Weights = Map<string, number>;

/** What a value does in its sentence. Values in different roles answer different questions. */
export type Role = "plain" | "wait" | "window" | "frequency" | "notice" | "floor" | "ceiling";

export function weigh(...layers: [concepts: string[], weight: number][]): Weights {
  const weights: Weights = new Map();
  for (const [concepts, weight] of layers) {
    for (const concept of concepts) weights.set(concept, Math.max(weight, weights.get(concept) ?? 0));
  }
  return weights;
}

/** A stretch of text with its values blanked, so that a match can never rest on them. */
export function wordsAround(
  text: string,
  values: FoundValue[],
  { start, end }: Span = { start: 0, end: text.length },
): string {
  const spans = values.map(({ span }) => span);
  return blank(text, spans).slice(start, end);
}

/** What a value's unit says of its subject: the thing counted, or what a rate is for. */
export function unitConcepts(answer: Answer, speech: Speech): string[] {
  if (answer.kind !== "quantity") return [];
  return speech.concepts(answer.dimension === "count" ? answer.unit : "");
}

export function roleOf({ answer, span }: FoundValue, text: string, speech: Speech, clause = ""): Role {
  if (answer.kind !== "quantity") return "plain";
  if (answer.dimension === "duration") {
    if (speech.closes("every", text.slice(0, span.start))) return "frequency";
    if (speech.opens("beforehand", text.slice(span.end))) return "notice";
    if (speech.has("wait", clause)) return "wait";
    return speech.has("window", clause) ? "window" : "plain";
  }
  if (answer.bound === "over" || answer.bound === "atLeast") return "floor";
  return answer.bound === "under" ? "ceiling" : "plain";
}

/** "Plain" may be a wait or a window that its words do not give away. */
export function rolesAgree(a: Role, b: Role): boolean {
  return a === b || ([a, b].includes("plain") && [a, b].some((role) => role === "wait" || role === "window"));
}

/** True when the words deny what they say; undefined when they do so more than once. */
export function isDenied(text: string, speech: Speech): boolean | undefined {
  const denials = speech.find("negation", text).length + speech.find("denial", text).length;
  return denials > 1 ? undefined : denials === 1;
}

export function within(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.start < outer.end;
}
