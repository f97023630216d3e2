import { unique } from "../../engine/words.js";
import type { Pattern } from "../../language/grammar.js";
import { blank, type Cue, type Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import { fold } from "../../language/words.js";
import { isOf } from "./values.js";

/** What a value does in its clause. Values in different roles answer different questions. */
export type Role = "plain" | "wait" | "window" | "frequency" | "notice" | "condition";

/** A clause of a reply or a doc, as far as it can be compared without its value. */
export interface Wording {
  /** Blanked of its values and of the event that its period counts from. */
  text: string;
  /** Its concepts and limiting words, with what its value counts or is charged by. */
  words: string[];
  /** The event that its period counts from: "of delivery". */
  start?: string[];
  role: Role;
  /** For each of the phrasebook's contrasts, 1 or -1 when it has the words of one side alone. */
  sides: number[];
  arrives: boolean;
  /** Undefined when it is denied more than once. */
  denied: boolean | undefined;
}

/** Marks a word that carries no subject and yet changes a rule: "first", "before", "only". */
const LIMIT = "#";

/** `text` is already blanked of its values, and `value` has its offsets in it. */
export function wordingOf(text: string, value: FoundValue | undefined, speech: Speech): Wording {
  const { answer, span } = value ?? {};
  const start = span && isOf(answer, "duration") ? startAfter(text, span.end, speech) : undefined;
  const rest = blank(text, start ? [start] : []);
  const sign = span && isOf(answer, "percent") && speech.opens("off", text.slice(span.end));
  const rates = answer?.kind === "quantity" ? (answer.per?.split("/") ?? []) : [];
  const count = (pattern: Pattern): number => Math.min(1, speech.findPattern(pattern, rest).length);
  return {
    text: rest,
    words: unique([
      ...wordsIn(rest, speech),
      ...speech.concepts(isOf(answer, "count") ? answer.unit : sign ? speech.book.discount : ""),
      ...rates.map((unit) => speech.concepts(speech.book.rates[unit] ?? "")[0] ?? LIMIT + unit),
    ]),
    start: start?.words,
    sides: speech.book.contrasts.map(([one, other]) => count(one) - count(other)),
    arrives: speech.has("arrives", rest),
    role: value ? roleOf(rest, value, speech) : "plain",
    denied: isDenied(speech.cut("condition", rest).length > 1 ? mainOf(rest, speech) : rest, speech),
  };
}

export function wordsIn(text: string, speech: Speech): string[] {
  return [...speech.concepts(joinNumberedNames(text, speech)), ...limitsIn(text, speech)];
}

export function isLimitingWord(word: string): boolean {
  return word.startsWith(LIMIT);
}

/** The folded words that a cue finds. */
export function cuesIn(cue: Cue, text: string, speech: Speech): string[] {
  return speech.find(cue, text).map(({ start, end }) => fold(text.slice(start, end)));
}

/** True when the words deny what they say; undefined when they do so more than once. */
export function isDenied(text: string, speech: Speech): boolean | undefined {
  const denials = speech.find("negation", text).length + speech.find("denial", text).length;
  return denials > 1 ? undefined : denials === 1;
}

export function durationRole(clause: string, speech: Speech): Role {
  if (speech.has("wait", clause)) return "wait";
  return speech.has("window", clause) ? "window" : "plain";
}

/** Whether two wordings are set against each other by something that their concepts do not show. */
export function areAtOdds(a: Wording, b: Wording): boolean {
  const roles = [a.role, b.role];
  // "Plain" may be a wait or a window that its words do not give away.
  const rolesAgree =
    a.role === b.role || (roles.includes("plain") && (roles.includes("wait") || roles.includes("window")));
  const startsDiffer = !!a.start?.length && !!b.start?.length && a.start.join() !== b.start.join();
  const contrast = a.sides.some((side, index) => side * (b.sides[index] ?? 0) < 0);
  return !rolesAgree || startsDiffer || contrast;
}

/** "Zone 2" is one word, so that no other 2 can stand for it. */
function joinNumberedNames(text: string, speech: Speech): string {
  return text.replace(/(?<!\p{L})(\p{L}+) (\d+|\p{Lu})(?![\p{L}\p{N}'’])/gu, (all, noun, name) =>
    name !== "I" && speech.is("axis", noun) ? noun + name : all,
  );
}

function limitsIn(text: string, speech: Speech): string[] {
  return [...cuesIn("limiting", text, speech), ...cuesIn("period", text, speech)].map(
    (word) => LIMIT + word.replace(/s$/, ""),
  );
}

function startAfter(
  text: string,
  from: number,
  speech: Speech,
): { start: number; end: number; words: string[] } | undefined {
  const after = text.slice(from);
  const rest = /^\s*[,;.(]/.test(after) ? undefined : speech.after("countedFrom", after);
  if (rest === undefined) return undefined;
  const event = speech.cut("eventEnd", rest.split(/[,;.(!?]/, 1)[0] ?? "")[0] ?? "";
  const named = speech.has("receipt", event) ? speech.book.delivery : event;
  const words = speech.concepts(named).filter((word) => !speech.general.has(word));
  return { start: from, end: text.length - rest.length + event.length, words: words.sort() };
}

function roleOf(text: string, { answer, span: { start, end } }: FoundValue, speech: Speech): Role {
  if (speech.has("if", text.slice(0, start).split(",").at(-1) ?? "")) return "condition";
  if (!isOf(answer, "duration")) return "plain";
  if (speech.closes("every", text.slice(0, start))) return "frequency";
  return speech.opens("beforehand", text.slice(end)) ? "notice" : durationRole(mainOf(text, speech), speech);
}

/** The clause without its conditions: a "not" in "if it is not used" denies nothing. */
function mainOf(text: string, speech: Speech): string {
  const main = text.split(",").map((part) => speech.cut("condition", part)[0] ?? "");
  return main.some((part) => /\p{L}{3}/u.test(part)) ? main.join(" ") : text;
}
