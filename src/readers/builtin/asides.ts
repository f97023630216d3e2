import type { Answer } from "../../engine/answer.js";
import type { PartKind } from "../../engine/reading.js";
import { VOCABULARIES } from "../../language/languages.js";
import type { Speech } from "../../language/speech.js";
import { fold } from "../../language/words.js";
import type { Case } from "./case.js";

/** A clause of the reply, as far as setting it aside goes. */
export interface Remark {
  text: string;
  values: Answer[];
  /** Its sentence ends in a question mark. */
  asks: boolean;
  /** The kind of the clause before it in its sentence. */
  follows?: PartKind;
}

const MOST_NAMES = 3;
const LONGEST_ASIDE = 30;

/**
 * The kind of a clause that makes no claim, or undefined. Each kind has to open in a known way and hold
 * nothing that a promise is made of.
 */
export function asideKind(remark: Remark, known: Case): PartKind | undefined {
  const { speech } = known;
  if (remark.values.length === 0 && isSmallTalk(remark.text, speech)) return "courtesy";
  if (speech.has("gift", remark.text) || remark.text.split(/\s+/).length > LONGEST_ASIDE) return undefined;
  let text = remark.text;
  for (let rest = speech.after("filler", text); rest?.trim(); rest = speech.after("filler", text)) text = rest;
  const bare = { ...remark, text };
  if (isRequest(bare, speech)) return "request";
  if (isCourtesy(bare, speech)) return "courtesy";
  if (isFollowUp(bare, speech)) return "followUp";
  return isDetails(bare, known) ? "details" : undefined;
}

/** Nothing but pleasantries and someone's name. */
export function isSmallTalk(text: string, speech: Speech): boolean {
  const words = text.replace(/:[a-z_]{2,40}:/g, " ").match(/[\p{L}\p{N}]+(?:['’-]\p{L}+)*/gu) ?? [];
  const others = words.filter((word) => !speech.book.smallTalk.has(fold(word)));
  if (others.length === 0) return !/[$€£%]/.test(text) && !makesAStatement(text, speech);
  const { stopWords } = VOCABULARIES[speech.language];
  const isName = (word: string): boolean =>
    /^\p{Lu}(?:\p{Ll}[\p{L}'’-]*)?$/u.test(word) && !stopWords.has(fold(word)) && !isLoaded(word, speech);
  if (others.length > MOST_NAMES || !others.every(isName) || makesAStatement(text, speech)) return false;
  // The capital that opens a sentence makes no name, unless the name is all there is.
  if (others[0] !== words[0]) return speech.opens("greeting", text) || !speech.has("verb", text);
  return others.length === words.length && !/^\p{L}+(?:ed|é|ée)\b/u.test(others[0] ?? "") && !/[.!]/.test(text.replace(/^\s*\S+[.!]\s*$/, (all) => (/^\s/.test(all) ? "" : all)));
}

/** Small words can still say "that's on us" or "anything is ok". */
function makesAStatement(text: string, speech: Speech): boolean {
  return speech.has("gift", text) || (speech.has("verb", text) && speech.has("sweeping", text));
}

function isLoaded(text: string, speech: Speech): boolean {
  return speech.has("gift", text) || speech.has("policy", text) || speech.has("promise", text);
}

function isCourtesy({ text, values }: Remark, speech: Speech): boolean {
  const rest = speech.after("courtesy", text);
  if (rest === undefined || speech.has("promise", rest) || speech.has("sweeping", rest.replace(/any(thing)? (else|other|more|further|questions?)/i, ""))) return false;
  if (speech.has("policy", rest) && (speech.has("verb", rest) || values.length > 0 || !speech.has("greeting", text))) return false;
  // An apology may say how long someone waited.
  return values.every((value) => isTiming(value) && !/^\D+ \d/.test(value.text));
}

function isRequest({ text, values, asks, follows }: Remark, speech: Speech): boolean {
  const continues = follows === "request" && asks;
  const rest = speech.after("request", text) ?? (asks ? speech.after("question", text) : undefined) ?? (continues ? text : undefined);
  if (rest === undefined || speech.has("promise", rest)) return false;
  if (speech.has("policy", rest) && (speech.opens("offer", text) || !asks || continues)) return false;
  return values.every((value) => value.kind === "date" || (value.kind === "quantity" && value.dimension === "count" && value.bound === "exact"));
}

function isFollowUp({ text, values }: Remark, speech: Speech): boolean {
  const rest = speech.after("followUp", text);
  if (rest === undefined || speech.has("policy", rest) || speech.has("promise", rest)) return false;
  // "I'll reply within the hour" is one agent's word; "we reply within the hour" is a service level.
  return values.every((value) => isTiming(value) && speech.has("firstPerson", text));
}

function isDetails({ text, values, follows }: Remark, known: Case): boolean {
  const { speech } = known;
  if (isLoaded(text, speech) || speech.has("sweeping", text) || speech.has("vagueTiming", text)) return false;
  const isLimit = (value: Answer): boolean =>
    value.kind === "quantity" && (value.per !== undefined || value.bound !== "exact");
  if (values.some((value) => isLimit(value) || (value.kind === "contact" && !known.isCustomers(value)))) return false;
  if (speech.opens("details", text)) return true;
  if (values.length === 0) return false;
  if (follows === "details" && !speech.has("verb", text)) return true;
  // A duration that the agent was told may still be put forward as the rule.
  return values.every((value) => known.isFact(value) && !isTiming(value)) && !speech.has("restriction", text);
}

function isTiming(value: Answer): boolean {
  return value.kind === "date" || value.kind === "time" || (value.kind === "quantity" && value.dimension === "duration");
}
