import type { Statement } from "../../engine/reading.js";
import type { Speech } from "../../language/speech.js";
import { type Candidate, candidatesOf, is, scopesOf } from "./candidates.js";
import type { CustomerCase } from "./customer-case.js";
import { mayHold, mayPass } from "./doubts.js";
import { isGeneral, type Match } from "./match.js";
import type { Line } from "./rules.js";
import { scopeSettler } from "./scopes.js";
import { statementOf } from "./statements.js";
import type { Topic } from "./topic.js";
import { differ } from "./values.js";
import { isLimitingWord } from "./wording.js";

/** Enough rows to name the variants; a table may have a thousand. */
const MOST_CITED = 12;

/** What the docs say to a topic, for the engine to weigh; nothing unless it is plain which rules answer it. */
export function choose(topic: Topic, lines: Line[], known: CustomerCase): Statement[] {
  const { speech } = known;
  const all = candidatesOf(topic, lines, known);
  const live = all.filter((one) => one.rule.line.standing === "policy" && !is(one, "notMet"));
  const setAside = all.filter(
    (one) =>
      (one.rule.line.standing !== "policy" || is(one, "notMet")) &&
      isWhole(one, speech) &&
      !is(one, "unsure"),
  );
  if (live.length === 0)
    return setAside
      .filter((one) => one.rule.line.standing === "announced" && isFirm(one, speech))
      .map(statementOf);

  const governing = governingOf(topic, live, speech);
  const weighed = new Set(
    [...governing, ...all.filter((one) => is(one, "notMet"))].map(({ rule }) => rule.line),
  );
  const others = lines.filter((line) => !weighed.has(line));
  // The narrowest rules that apply will give the verdict.
  const applying = governing.filter((one) => !is(one, "unknown"));
  const isSure = applying
    .filter((one) => applying.every((other) => scopesOf(other).length <= scopesOf(one).length))
    .every((one) => (agrees(topic, one) ? mayPass : mayHold)(topic, one, others, known));
  if (governing.length === 0 || !isSure) return [];
  const announced = announcementsOn(topic, lines, known).filter(
    (one) => !setAside.some(({ rule }) => rule === one.rule),
  );
  return [...governing, ...fewOf(setAside), ...fewOf(announced)].map(statementOf);
}

function governingOf(topic: Topic, live: Candidate[], speech: Speech): Candidate[] {
  const isWrong = !live.some((one) => agrees(topic, one));
  const firm = fewOf(live.filter((one) => isFirm(one, speech)));
  const open = live.filter((one) => isWhole(one, speech) && is(one, "unknown") && !is(one, "unsure"));
  if (firm.length === 0) {
    if (hasRivals(open)) return fewOf(open);
    // A wrong value is wrong however little of the rule the reply repeats.
    return isWrong && !hasRivals(live) ? live.filter((one) => isShortened(one, speech)).slice(0, 1) : [];
  }
  if (firm.some((a) => firm.some((b) => areRivals(a, b) && !areOneQuestion(a, b)))) return [];
  if (isWrong) return firm;

  const contrary = live.filter((one) => !isFirm(one, speech) && firm.some((other) => areRivals(one, other)));
  const asked = contrary.filter((one) => open.includes(one));
  // Few cases are "damaged" or "clearance", and a customer would say so.
  const unusual = contrary
    .filter((one) => !asked.includes(one))
    .map(({ scopes }) =>
      scopes.find(
        ({ state, label }) =>
          state !== "met" && label.options.flat().some((word) => speech.unusual.has(word)),
      ),
    );
  if (unusual.some((scope) => !scope || !firm.some((one) => agrees(topic, one)))) return [];
  const assumed = unusual.map((scope) => `not “${scope?.needs}”`);
  return [...firm.map((one) => ({ ...one, assumed: [...one.assumed, ...assumed] })), ...fewOf(asked)];
}

/** As many as are cited, among them one that disagrees with the first, if any does. */
function fewOf(some: Candidate[]): Candidate[] {
  const rival = some.slice(MOST_CITED).find((one) => areRivals(one, some[0] ?? one));
  return [...some.slice(0, MOST_CITED), ...(rival ? [rival] : [])];
}

/** Where each has a word that the other lacks, they may be two rules, and nothing is decided. */
function isWhole({ rule, added, omitted }: Match, speech: Speech): boolean {
  return omitted.length === 0 && (added.length === 0 || rule.terms.length === 0 || isGeneral(rule, speech));
}

function isFirm(one: Candidate, speech: Speech): boolean {
  return isWhole(one, speech) && one.scopes.every(({ state }) => state === "met");
}

/** The reply says less than the rule, and nothing else. */
function isShortened({ rule, shared, added, omitted, scopes }: Candidate, speech: Speech): boolean {
  return (
    rule.answer.kind !== "yesNo" &&
    (added.length === 0 || isGeneral(rule, speech)) &&
    omitted.length <= shared.length &&
    !omitted.some(isLimitingWord) &&
    scopes.every(({ state }) => state === "met")
  );
}

/** A disagreement is left to the engine only between two docs, or a rule and its exception. */
function areOneQuestion(a: Candidate, b: Candidate): boolean {
  const [one, other] = [a.rule, b.rule];
  const isPlain =
    (a.shared.length > 1 || `${one.subject}` === `${other.subject}`) && `${one.terms}` === `${other.terms}`;
  return (
    scopesOf(a).length !== scopesOf(b).length || (one.line.passage.doc !== other.line.passage.doc && isPlain)
  );
}

/** An announced change only adds doubt, so it is heard from further off. */
function announcementsOn(topic: Topic, lines: Line[], known: CustomerCase): Candidate[] {
  const wanted = [...topic.words, ...known.factWords];
  const settle = scopeSettler(topic, [], known);
  return lines
    .filter((line) => wanted.filter((word) => line.words.has(word)).length >= Math.min(2, topic.words.length))
    .flatMap((line) => (line.standing === "announced" ? line.rules : []))
    .filter(({ answer }) => topic.suits(answer) && answer.kind !== "yesNo")
    .map((rule) => {
      const scopes = rule.labels.map(settle).filter(({ state }) => state !== "unsure");
      return { rule, scopes, shared: [], added: [], omitted: [], assumed: [] };
    });
}

function agrees({ answer }: Topic, { rule }: Match): boolean {
  return !answer || !differ(answer, rule.answer);
}

function areRivals(a: Match, b: Match): boolean {
  return differ(a.rule.answer, b.rule.answer);
}

function hasRivals(some: Match[]): boolean {
  return some.some((one) => areRivals(one, some[0] ?? one));
}
