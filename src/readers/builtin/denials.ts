import type { Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { fitOf, NEAR } from "./fit.js";
import type { DocStatement } from "./statements.js";
import { isDenied } from "./subject.js";
import type { Topic } from "./topic.js";

// A doc's flat "no" tells far more than a sentence that merely lacks a "not", so it may be matched more loosely.

/** Of the topic's words that the docs know. */
const LEAST_SPOKEN = 0.66;

/** The statements that flatly deny the very thing that a topic names, unless another speaks as well for it. */
export function denialsOf(
  topic: Topic,
  { speech }: CustomerCase,
  docStatements: DocStatements,
): DocStatement[] {
  const placed = topic.own.length - topic.strange.length;
  const about = docStatements.statedList.filter((stated) => {
    const spoken = topic.own.filter((concept) => (stated.weights.get(concept) ?? 0) >= NEAR.stated);
    return spoken.length >= Math.max(2, placed * LEAST_SPOKEN, topic.own.length / 2);
  });
  const denials = about.filter((stated) => deniesFlatly(stated, speech) && isNamedIn(topic, stated, speech));
  const covers = Math.max(0, ...denials.map((stated) => fitOf(topic, stated).covers));
  const isContested = about.some(
    (one) =>
      sidesOf(one, speech) === undefined &&
      !denials.some(({ sentence }) => sentence === one.sentence) &&
      fitOf(topic, one).covers >= covers &&
      topic.own.filter((concept) => one.own.includes(concept)).length >= 2,
  );
  return isContested ? [] : denials;
}

export function deniesFlatly(stated: DocStatement, speech: Speech): boolean {
  const { value, sentence, passage } = stated;
  const terms = [speech.cut("even", sentence.text)[0], ...passage.lead.map(({ text }) => text)];
  return !value && !speech.has("restriction", terms.join(" ")) && sidesOf(stated, speech) !== undefined;
}

/** What a denial is about, and what it denies of that. A list's item may take either from the line above. */
function sidesOf({ words, sentence, passage }: DocStatement, speech: Speech): string[] | undefined {
  const lead = passage.lead.at(-1)?.text;
  const [cue] = [...speech.find("negation", words), ...speech.find("denial", words)];
  if (!cue) {
    const above = lead ?? passage.headings.at(-1) ?? "";
    const isItem =
      !speech.has("verb", sentence.text) && (lead !== undefined || !/^\p{Lu}.*\.$/u.test(sentence.text));
    return isItem && isDenied(above, speech) === true ? [words, above] : undefined;
  }
  if (isDenied(`${lead ?? ""}. ${words}`, speech) !== true) return undefined;
  const earlier = sentence.text.slice(0, Math.max(0, sentence.text.indexOf(words)));
  const subject = [words.slice(0, cue.start), earlier, lead ?? ""].find(
    (one) => speech.concepts(one).length > 0,
  );
  return [subject ?? "", words.slice(cue.start)];
}

/** The concepts of each thing in "a, b or c". */
export function itemsIn(words: string, speech: Speech): string[][] {
  return speech
    .cut("and", speech.cut("even", words)[0] ?? "")
    .flatMap((part) => part.split(","))
    .map((item) => speech.concepts(item))
    .filter((item) => item.length > 0);
}

/** Each side of the "not" may be a list, of which one item is enough. */
function isNamedIn({ weights }: Topic, stated: DocStatement, speech: Speech): boolean {
  const isNamed = (item: string[]): boolean =>
    item.filter((concept) => (weights.get(concept) ?? 0) >= NEAR.topic).length > item.length / 2;
  return (sidesOf(stated, speech) ?? []).every((side) => {
    const items = itemsIn(speech.without("allows", side).replace(/\(.*/, ""), speech);
    return items.length === 0 || items.some(isNamed);
  });
}
