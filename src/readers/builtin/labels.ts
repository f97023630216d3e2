import type { Quantity } from "../../engine/answer.js";
import type { Speech } from "../../language/speech.js";
import { GRAMMARS } from "../../language/values.js";
import { fold } from "../../language/words.js";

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
  /** It takes whatever the rest of its family leaves. */
  rest?: boolean;
  /** The concepts of its sentence, when a fact that they name picks between it and the rest. */
  turnsOn?: string[];
  /** It is met by an amount: "under 2 kg". */
  band?: Quantity;
}

const LONGEST_LABEL = 8;
const WORD = /[\p{L}\p{N}][\p{L}\p{N}+]*/gu;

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
  if (!found) return undefined;
  const word = text.slice(found.start, found.end).toLowerCase();
  return fold(word) === "pays" ? word : GRAMMARS[speech.language].singular(word);
}

/** "For wire transfers only": the one scope that a sentence states outright. */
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
  const { nounComesLast, singular } = GRAMMARS[speech.language];
  const noun = words.length > 1 ? (nounComesLast ? words.pop() : words.shift()) : undefined;
  const fact = axisIn(phrase, speech) ?? (noun ? speech.book.typeOf(singular(noun.toLowerCase())) : "case");
  const needs = words.join(" ");
  const options = [speech.concepts(needs)];
  return { fact, needs, options, family: variantFamily(options[0]?.[0] ?? "", speech) ?? fact, stated: true };
}

/** What the passages as a whole teach about words that narrow a rule. */
export interface Glossary {
  /** Names that tables and lists use for variants, by concept. */
  names: Map<string, Label>;
  /** Every concept beside a value in the passages, and in the case. */
  concepts: ReadonlySet<string>;
  /** Names that stand everywhere, such as the company's. */
  common: ReadonlySet<string>;
}

/** Words inside a clause that narrow it: "the Plus plan", "in Canada", "express". */
export function impliedLabels(text: string, glossary: Glossary, speech: Speech, isTitle = false): Label[] {
  const labels = new Map<string, Label>();
  const words = [...text.matchAll(WORD)];
  for (const { 0: word, index } of words) {
    const [concept] = speech.concepts(word);
    if (!concept || speech.is("axis", word) || speech.is("calendar", word)) continue;
    const near = { before: text.slice(0, index), after: text.slice(index + word.length), isTitle };
    const neighbour =
      (GRAMMARS[speech.language].nounComesLast
        ? /^[ -](\p{L}+)/u.exec(near.after)
        : /(\p{L}+) $/u.exec(near.before.slice(-24)))?.[1] ?? "";
    const label =
      namedLabel(word, concept, { ...near, noun: neighbour }, glossary, speech) ??
      variantLabel(concept, neighbour, glossary, speech);
    if (!label) continue;
    const kin = labels.get(label.family);
    labels.set(label.family, {
      ...label,
      needs: kin ? `${kin.needs} / ${word}` : word,
      options: [...(kin?.options ?? []), [concept]],
    });
  }
  return [...labels.values()];
}

type Kind = Pick<Label, "fact" | "family" | "stated">;

function namedLabel(
  word: string,
  concept: string,
  { before, noun, isTitle }: { before: string; noun: string; isTitle: boolean },
  glossary: Glossary,
  speech: Speech,
): Kind | undefined {
  if (!/^\p{Lu}/u.test(word)) return undefined;
  const known = glossary.names.get(concept);
  if (known) return { fact: known.fact, family: known.family, stated: known.stated };
  if (glossary.common.has(concept)) return undefined;
  const axis = axisIn(noun, speech);
  const opens = !/[\p{L},] $/u.test(before.slice(-2));
  if (axis && !opens && !isTitle) return { fact: axis, family: axis, stated: true };
  const narrows = (speech.is("holders", noun) && !opens && !isTitle) || speech.closes("place", before);
  return narrows ? { fact: "case", family: `name ${concept}`, stated: false } : undefined;
}

function variantLabel(concept: string, noun: string, glossary: Glossary, speech: Speech): Kind | undefined {
  const hasRival = variantsOf(concept, speech).some(
    (other) => other !== concept && glossary.concepts.has(other),
  );
  if (!hasRival && !(speech.narrowing.has(concept) && speech.concepts(noun).length > 0)) return undefined;
  const { singular } = GRAMMARS[speech.language];
  const fact = speech.concepts(noun).length > 0 ? speech.book.typeOf(singular(noun.toLowerCase())) : "case";
  return {
    fact,
    family: variantFamily(concept, speech) ?? `only ${concept}`,
    stated: hasRival && fact !== "case",
  };
}

export function variantsOf(concept: string, speech: Speech): string[] {
  return speech.variants.find((set) => set.includes(concept)) ?? [];
}

function variantFamily(concept: string, speech: Speech): string | undefined {
  return variantsOf(concept, speech).join(" ") || undefined;
}
