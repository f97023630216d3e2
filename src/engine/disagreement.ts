import { compare } from "./compare.js";
import { conditionsOf, isLater, type WeighedStatement } from "./weigh.js";
import { fold } from "./words.js";

export interface Settlement {
  by: "agreement" | "supersession" | "exception";
  /** The one that settled it first, then those that agree with it. */
  winners: WeighedStatement[];
}

export function disagree(a: WeighedStatement, b: WeighedStatement): boolean {
  // "We may make an exception" does not contradict the rule.
  if (a.answer.kind === "yesNo" && (a.discretionary || b.discretionary)) return false;
  return compare(a.answer, b.answer) === "differs" || compare(b.answer, a.answer) === "differs";
}

/** Undefined when the candidates differ and only a person can say which is right. */
export function settleDisagreement(candidates: WeighedStatement[]): Settlement | undefined {
  const rivals = (one: WeighedStatement): WeighedStatement[] =>
    candidates.filter((other) => disagree(one, other));
  if (candidates.every((one) => rivals(one).length === 0)) return { by: "agreement", winners: candidates };

  const steps = [
    ["supersession", supersedes],
    ["exception", isExceptionTo],
  ] as const;
  for (const [by, beats] of steps) {
    const [first, ...rest] = candidates.filter(
      (one) => rivals(one).length > 0 && rivals(one).every((rival) => beats(one, rival)),
    );
    if (!first) continue;
    const winners = [first, ...candidates.filter((other) => other !== first && !disagree(first, other))];
    return rest.every((other) => winners.includes(other)) ? { by, winners } : undefined;
  }
  return undefined;
}

export function supersedes(newer: WeighedStatement, older: WeighedStatement): boolean {
  if (newer.citation.path === older.citation.path) return false;
  if (newer.effective && older.effective && isLater(older.effective, newer.effective)) return false;
  const names = [older.doc.title, older.doc.id ?? ""].map(fold).filter(Boolean);
  return newer.supersedes.some((words) => names.some((name) => isNamed(name, words, newer.knownTitles)));
}

/** "Returns" is not named by the words "Holiday Returns", when that is another doc's title. */
function isNamed(name: string, words: string, titles: string[]): boolean {
  const longer = titles.map(fold).filter((title) => title !== name && ` ${title} `.includes(` ${name} `));
  const rest = longer
    .sort((a, b) => b.length - a.length)
    .reduce((text, title) => text.replaceAll(` ${title} `, " | "), ` ${fold(words)} `);
  return rest.includes(` ${name} `);
}

function isExceptionTo(narrow: WeighedStatement, general: WeighedStatement): boolean {
  const [inner, outer] = [metScope(narrow), metScope(general)];
  return !narrow.weakness && inner.size > outer.size && [...outer].every((fact) => inner.has(fact));
}

function metScope(source: WeighedStatement): Set<string> {
  return new Set(conditionsOf(source, "scope", "met").map(({ fact }) => fold(fact)));
}
