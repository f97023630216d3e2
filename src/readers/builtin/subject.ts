import type { Answer, Dimension, Quantity } from "../../engine/answer.js";
import type { Span } from "../../engine/reading.js";
import { blank, type Cue, type Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";

/** How strongly each concept belongs to a subject, from 0 to 1. */
export type Weights = Map<string, number>;

export type Layer = [concepts: string[], weight: number];

/** What a value does in its sentence. Values in different roles answer different questions. */
export type Role = "plain" | "wait" | "window" | "frequency" | "notice" | "floor" | "ceiling";

export function weigh(...layers: Layer[]): Weights {
  const weights: Weights = new Map();
  for (const [concepts, weight] of layers) {
    for (const concept of concepts) weights.set(concept, Math.max(weight, weights.get(concept) ?? 0));
  }
  return weights;
}

/** A stretch of text with its values blanked, so that a match can never rest on them. */
export function wordsAround(text: string, values: FoundValue[], stretch?: Span): string {
  return blank(
    text,
    values.map(({ span }) => span),
  ).slice(stretch?.start, stretch?.end);
}

/** The concepts of the words that a cue finds. */
export function conceptsOf(cues: Cue[], text: string, speech: Speech): string[] {
  return cues
    .flatMap((cue) => speech.find(cue, text))
    .flatMap(({ start, end }) => speech.concepts(text.slice(start, end)));
}

/** What a value says of its own subject: a count, the thing counted. */
export function unitConcepts(answer: Answer, speech: Speech): string[] {
  return isOf(answer, "count") ? speech.concepts(answer.unit) : [];
}

export function isOf<D extends Dimension>(
  answer: Answer | undefined,
  dimension: D,
): answer is Quantity & { dimension: D } {
  return answer?.kind === "quantity" && answer.dimension === dimension;
}

export function isFree(answer: Answer | undefined): boolean {
  return isOf(answer, "money") && answer.amount === 0 && answer.bound === "exact";
}

export function isThreshold(answer: Answer): boolean {
  return answer.kind === "quantity" && ["over", "atLeast", "under"].includes(answer.bound);
}

export function roleOf({ answer, span }: FoundValue, text: string, speech: Speech, clause = ""): Role {
  if (answer.kind !== "quantity") return "plain";
  if (answer.dimension !== "duration") {
    if (!isThreshold(answer)) return "plain";
    return answer.bound === "under" ? "ceiling" : "floor";
  }
  if (speech.closes("every", text.slice(0, span.start))) return "frequency";
  if (speech.opens("beforehand", text.slice(span.end))) return "notice";
  return durationRole(clause, speech);
}

export function durationRole(clause: string, speech: Speech): Role {
  if (speech.has("wait", clause)) return "wait";
  return speech.has("window", clause) ? "window" : "plain";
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

export function valuesIn(stretch: Span, values: FoundValue[]): FoundValue[] {
  return values.filter(({ core }) => within(core, stretch));
}

/** The spans of the values in a stretch, counted from its start. */
export function spansIn(stretch: Span, values: FoundValue[]): Span[] {
  return valuesIn(stretch, values).map(({ span }) => moved(span, -stretch.start));
}

export function moved({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
