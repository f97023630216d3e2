/** Stands where something could not be filled in. */
export const HOLE = "\uFFFC";

/** A hole as a converted file's text shows it, where a value could not be read. */
export const NO_VALUE = "{{no value}}";

/** Opens a line that is no text, but starts or ends a container: `panel Title`, `warning Title`, `end`. */
export const CONTAINER = "\u0001";

const CALLOUT_KINDS: [string, RegExp][] = [
  ["Danger", /^(?:danger|error|critical)$/],
  ["Warning", /^(?:warning|warn|attention|avertissement|achtung|warnung|advertencia)$/],
  ["Caution", /^caution$/],
  ["Important", /^(?:important|importante|wichtig)$/],
  ["Tip", /^(?:tip|success|astuce|conseil)$/],
  ["Note", /^(?:note|info|notice|callout|admonition|hint|alert|aside|banner|remarque|nb|hinweis|nota)$/],
];

/** The gravest kind of callout that a name, a class or a label speaks of. */
export function calloutKind(names: string): string | undefined {
  const words = wordsOfName(names).split(" ");
  return CALLOUT_KINDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

export function isWarning(kind: string | undefined): boolean {
  return kind !== undefined && /^(?:Danger|Warning|Caution|Important)$/.test(kind);
}

/** The kind that a sentence gives itself, as in "Warning: this cannot be undone." */
export function labelKind(sentence: string): string | undefined {
  const label = /^[^\p{L}\p{N}]{0,4}(?:please |pro )?(\p{L}+(?: note)?)(?: ?[:!]| [-–—] |\.?$)/iu.exec(
    sentence,
  )?.[1];
  if (sentence.startsWith("⚠")) return "Warning";
  return label && !/^(?:error|success|banner|alert|notice)$/i.test(label) ? calloutKind(label) : undefined;
}

/** `PlanNote` and `plan-note` as "plan note". */
export function wordsOfName(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}
