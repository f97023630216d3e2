import type { Passage } from "../../docs/doc.js";
import type { Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import { type Glossary, impliedLabels } from "./implied-labels.js";
import { type Label, listedLabel, variantFamily, variantsOf } from "./labels.js";
import { isRow } from "./rows.js";
import type { Line, Skim } from "./skim.js";
import type { DocStatement } from "./statements.js";

export type Families = ReadonlyMap<string, Label[]>;

const COMMON_IN_DOCS = 3;

/** Completes the statements' labels with what only shows when they are seen together. */
export function completeLabels(
  statedList: DocStatement[],
  skims: Skim[],
  known: CustomerCase,
): { families: Families; glossary: Glossary } {
  labelSections(statedList, known.speech);
  dropLoneLabels(statedList, known.speech);
  const glossary = glossaryOf(statedList, skims, known);
  for (const stated of statedList) addImplied(stated, glossary, known.speech);
  joinFamilies(statedList);
  dropIdleVariants(statedList, known);
  addSettings(statedList);
  return { families: familiesOf(statedList), glossary };
}

function familiesOf(statedList: DocStatement[]): Families {
  const families = new Map<string, Label[]>();
  for (const label of statedList.flatMap(({ labels }) => labels)) {
    const family = families.get(label.family) ?? [];
    if (!family.some(({ needs }) => needs === label.needs)) families.set(label.family, [...family, label]);
  }
  return families;
}

/** Sections that say the same thing with other values are variants, named by their headings. */
function labelSections(statedList: DocStatement[], speech: Speech): void {
  const valued = statedList
    .filter(({ value, own }) => value && own.length > 0)
    .map((stated) => {
      const { doc, headings } = stated.passage;
      const family = [doc.path, ...headings.slice(0, -1), "sections"].join("\n");
      return { stated, family, heading: headings.at(-1) ?? "", wording: `${family} ${stated.own}` };
    });
  for (const { stated, family, heading, wording } of valued) {
    const hasTwin = valued.some((other) => other.wording === wording && other.heading !== heading);
    const label = hasTwin && listedLabel(heading, "", family, speech);
    if (label) stated.labels.push(label);
  }
}

/** "Note:" is no variant of anything. */
function dropLoneLabels(statedList: DocStatement[], speech: Speech): void {
  const families = familiesOf(statedList);
  for (const stated of statedList) {
    const { text } = stated.sentence;
    const isLone = ({ needs, family, band }: Label): boolean =>
      !band && text.startsWith(needs) && families.get(family)?.length === 1;
    if (!isRow(text) && !speech.opens("scopeOpener", text))
      stated.labels = stated.labels.filter((label) => !isLone(label));
  }
}

function glossaryOf(statedList: DocStatement[], skims: Skim[], { speech, concepts }: CustomerCase): Glossary {
  const valued = statedList.filter(({ value }) => value);
  const names = new Map<string, Label>();
  for (const label of valued.flatMap(({ labels }) => labels).filter(({ stated }) => stated)) {
    for (const [name, more] of label.options) if (name && !more && !names.has(name)) names.set(name, label);
  }
  const isCommon = (concept: string): boolean => {
    const holding = skims.filter((one) => one.concepts.has(concept));
    const namesItself = ({ sentence }: Line): boolean =>
      speech.concepts(selfIn(sentence.text, speech)).includes(concept);
    return (
      new Set(holding.map(({ passage }) => passage.doc)).size >= COMMON_IN_DOCS ||
      holding.some(({ lines }) => lines.some(namesItself))
    );
  };
  return { names, concepts: new Set([...valued.flatMap(({ own }) => own), ...concepts.all]), isCommon };
}

/** A company names itself in its addresses, and as the subject of its sentences. */
function selfIn(text: string, speech: Speech): string {
  const [, subject = "", rest = ""] = /^(\p{Lu}\p{L}*[^s ]) (\p{Ll}.*)/u.exec(text) ?? [];
  return `${speech.opens("acts", rest) ? subject : ""} ${/@(\p{L}+)/u.exec(text)?.[1] ?? ""}`;
}

/** The nearest words win: a clause's own over its sentence's opening, and those over its headings. */
function addImplied(
  { passage, sentence, words, labels }: DocStatement,
  glossary: Glossary,
  speech: Speech,
): void {
  const [opening = "", rest] = sentence.text.split(",", 2);
  // "Payments and gift cards" is no scope of all that stands under it.
  const headings = passage.headings.filter((heading) => !speech.has("and", heading)).reverse();
  const found = [
    ...impliedLabels(speech.cut("except", words)[0] ?? "", glossary, speech),
    ...(rest && speech.opens("scopeOpener", opening) ? impliedLabels(opening, glossary, speech) : []),
    ...headings.flatMap((heading) => impliedLabels(heading, glossary, speech, true)),
    // "For books, …" is a scope even when we know nothing about books.
    ...[
      rest && speech.opens("for", opening) && !speech.has("verb", opening)
        ? listedLabel(opening, "", opening, speech)
        : undefined,
    ]
      .filter((label) => label !== undefined)
      .filter(({ rest }) => !rest),
  ];
  for (const label of found) {
    const isKin = (had: Label): boolean =>
      had.family === label.family ||
      (had.stated && had.fact === label.fact) ||
      label.options.flat().some((concept) => had.options.flat().includes(concept));
    if (!labels.some(isKin)) labels.push(label);
  }
}

/** A sentence that names no plan, in prose that has named only one, goes on about that one. */
function addSettings(statedList: DocStatement[]): void {
  const named = new Map<Passage, Label[]>();
  for (const stated of statedList.filter(({ sentence }) => !isRow(sentence.text))) {
    const before = named.get(stated.passage) ?? [];
    const own = stated.labels.filter(({ stated }) => stated);
    const [first] = before;
    const isSole = before.every(({ options }) => options.join() === first?.options.join());
    if (first && isSole && own.length === 0) stated.setting.push(first);
    named.set(stated.passage, [...before, ...own]);
  }
}

/** Two tables that both have a row for one plan are about the same plans. */
function joinFamilies(statedList: DocStatement[]): void {
  const families = [...familiesOf(statedList)].map(([id, labels]) => ({
    id,
    names: labels.flatMap(({ fact, options, stated }) =>
      stated ? options.map((option) => `${fact} ${option}`) : [],
    ),
  }));
  const firstKin = new Map(
    families.map(({ id, names }) => [
      id,
      families.find((other) => other.names.some((name) => names.includes(name)))?.id,
    ]),
  );
  for (const label of new Set(statedList.flatMap(({ labels }) => labels)))
    label.family = firstKin.get(label.family) ?? label.family;
}

/** "Monthly" narrows nothing until a rule or the case speaks of another period. */
function dropIdleVariants(statedList: DocStatement[], { speech, concepts }: CustomerCase): void {
  const families = familiesOf(statedList);
  const isIdle = ({ family, options }: Label, { sentence }: DocStatement): boolean => {
    const [concept = ""] = options.flat();
    const rivals = variantsOf(concept, speech).filter((other) => other !== concept);
    const isAlone = families.get(family)?.every((label) => label.options.join() === concept);
    const isMeant = speech.narrowing.has(concept) || speech.has("only", sentence.text);
    return (
      family === variantFamily(concept, speech) &&
      !!isAlone &&
      !isMeant &&
      !rivals.some((other) => concepts.all.has(other))
    );
  };
  for (const stated of statedList) stated.labels = stated.labels.filter((label) => !isIdle(label, stated));
}
