import type { Answer, Quantity } from "../../engine/answer.js";
import type { Speech } from "../../language/speech.js";

/** Words in a doc that say which case a rule is for. */
export interface Label {
  fact: string;
  needs: string;
  /** The concepts of each way to meet it. */
  options: string[][];
  /** Labels of one family exclude each other. */
  family: string;
  /** The doc is plain that the rule turns on this fact, so the agent may be asked for it. */
  stated: boolean;
  /** Few cases meet it, and a customer would say so: "damaged". */
  unusual?: boolean;
  /** It takes whatever the rest of its family leaves. */
  rest?: boolean;
  /** The concepts of its sentence, when a fact that they name picks between it and the rest. */
  turnsOn?: string[];
  /** It is met by an amount: "under 2 kg". */
  band?: Quantity;
}

const LONGEST_LABEL = 8;
export const WORD = /[\p{L}\p{N}][\p{L}\p{N}+]*/gu;

/** A row's first cell, a column's header, or the words before a colon. `axis` is what stands over them. */
export function listedLabel(words: string, axis: string, family: string, speech: Speech): Label | undefined {
  const needs = (speech.after("scopeOpener", words) ?? words).replace(/\s*:\s*$/, "").trim();
  if (needs.split(/\s+/).length > LONGEST_LABEL) return undefined;
  const bare = speech.without("only", speech.without("axis", needs));
  const options = speech
    .cut("and", bare)
    .flatMap((part) => part.split(/[/,()]/))
    .map((option) => speech.concepts(option))
    .filter((option) => option.length > 0);
  const rest = speech.has("rest", needs);
  if (options.length === 0 && !rest) return undefined;
  const named = axisIn(needs, speech) ?? axisIn(axis, speech);
  const fact = named ?? (axis.split(/\s+/).length <= 3 && axis ? axis.toLowerCase() : "case");
  return { fact, needs, options, family, stated: named !== undefined, rest };
}

export function axisIn(text: string, speech: Speech): string | undefined {
  const [found] = speech.find("axis", text);
  return found && speech.grammar.singular(text.slice(found.start, found.end).toLowerCase());
}

/** "For group bookings only": the one scope that a sentence states outright. */
export function statedLabel(sentence: string, speech: Speech): Label | undefined {
  const [only] = speech.find("only", sentence);
  const opening = sentence.split(/[,:]/, 1)[0] ?? "";
  const phrase = speech.after("scopeOpener", opening);
  if (!only || phrase === undefined || only.end > opening.length || opening === sentence) return undefined;
  const words =
    speech
      .without("only", phrase)
      .match(WORD)
      ?.filter((word) => speech.concepts(word).length > 0) ?? [];
  if (words.length === 0 || words.length > 3) return undefined;
  const noun = words.length > 1 ? (speech.grammar.nounComesLast ? words.pop() : words.shift()) : undefined;
  const fact = axisIn(phrase, speech) ?? (noun ? typeOf(noun, speech) : "case");
  const needs = words.join(" ");
  const options = [speech.concepts(needs)];
  return { fact, needs, options, family: variantFamily(options[0]?.[0] ?? "", speech) ?? fact, stated: true };
}

/** `exactly` lets a lone amount name a case, as it does in a table's first column. */
export function bandLabel(band: Answer, exactly = false): Label | undefined {
  if (band.kind !== "quantity" || (band.bound === "exact" && !exactly)) return undefined;
  const fact = band.dimension === "duration" ? "time" : "amount";
  return { fact, needs: band.text, options: [], family: `band ${band.dimension}`, stated: false, band };
}

/** The name of the fact that picks a variant of something: "booking type". */
export function typeOf(noun: string, speech: Speech): string {
  return speech.book.typeOf(speech.grammar.singular(noun.toLowerCase()));
}

export function variantsOf(concept: string, speech: Speech): string[] {
  return speech.variants.find((set) => set.includes(concept)) ?? [];
}

export function variantFamily(concept: string, speech: Speech): string | undefined {
  return variantsOf(concept, speech).join(" ") || undefined;
}
