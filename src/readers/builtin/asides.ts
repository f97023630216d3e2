import type { Answer } from "../../engine/answer.js";
import type { PartKind } from "../../engine/reading.js";
import type { Cue, Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import { isSmallTalk } from "./small-talk.js";

/** A clause of the reply, as far as setting it aside goes. */
export interface Remark {
  /** With a 0 in place of each value. */
  words: string;
  values: Answer[];
  hasLink: boolean;
  /** Its sentence ends in a question mark. */
  asks: boolean;
  /** The kind of the clause before it in its sentence. */
  follows?: PartKind;
}

const LONGEST_ASIDE = 28;
const LONGEST_HEADING = 8;
const LONGEST_TAIL = 4;
const MOST_BESIDE_A_FEELING = 2;

/**
 * The kind of a clause that makes no claim, or undefined. Each kind has to open in a known way and hold
 * nothing that a promise is made of.
 */
export function asideKind(remark: Remark, known: CustomerCase): PartKind | undefined {
  const { speech } = known;
  if (remark.values.length === 0 && isSmallTalk(remark.words, speech, remark.follows !== undefined))
    return "courtesy";
  if (speech.is("filler", remark.words)) return "courtesy";
  if (isPleasantry(remark, speech)) return "courtesy";
  if (speech.has("gift", remark.words) || wordCount(remark.words) > LONGEST_ASIDE) return undefined;
  const bare = { ...remark, words: speech.past("filler", remark.words) };
  if (isPointer(bare, speech)) return "request";
  if (!hasOnlyHarmlessTails(bare, speech)) return undefined;
  if (isHeading(bare, speech)) return "courtesy";
  if (isRequest(bare, speech)) return "request";
  if (isCourtesy(bare, speech)) return "courtesy";
  if (isFollowUp(bare, known)) return "followUp";
  return isDetails(bare, known) ? "details" : undefined;
}

/** A greeting, thanks or a feeling, however it goes on, unless it holds what a promise is made of. */
function isPleasantry({ words, values }: Remark, speech: Speech): boolean {
  const bare = speech.past("filler", words);
  const isOneThought = !/[,;:–—] *\p{Ll}/u.test(bare) && !speech.has("and", bare);
  if (values.length > 0 || hasAny(["gift", "promise", "done", "ahead", "vagueTiming"], bare, speech))
    return false;
  if (speech.opens("thanksFor", bare)) return !speech.has("company", bare) && isOneRun(bare, speech);
  if (!isOneThought || hasAny(["policy", "denial", "sweeping"], bare, speech)) return false;
  const others = speech.concepts(speech.without("feeling", speech.without("greeting", bare)));
  const isHello = speech.opens("hello", bare) && !hasAny(["verb", "definite"], bare, speech);
  return isHello
    ? others.length <= LONGEST_TAIL
    : speech.has("feeling", bare) && others.length <= MOST_BESIDE_A_FEELING;
}

/** Each thing that is thanked for goes on from the thanks: "for writing, and for the photo". */
function isOneRun(words: string, speech: Speech): boolean {
  return tailsOf(words, speech).every(
    (tail) =>
      !speech.has("policy", tail) &&
      (speech.opens("determiner", tail) || speech.opens("courtesy", tail) || isSmallTalk(tail, speech, true)),
  );
}

/** It only leads to a link, and links are settled outside the readers. */
function isPointer({ words, values, hasLink }: Remark, speech: Speech): boolean {
  if (!hasLink || values.length > 0 || hasAny(["negation", "sweeping", "and"], words, speech)) return false;
  const rest = speech.without("pointer", words);
  return speech.concepts(rest).length === 0 || (rest !== words && !hasAny(["promise", "verb"], rest, speech));
}

function tailsOf(words: string, speech: Speech): string[] {
  return speech
    .cut("and", words)
    .flatMap((part) => part.split(/[,;:] /))
    .slice(1);
}

/** What follows a comma or an "and" may be one more item, but nothing that could be a deed. */
function hasOnlyHarmlessTails({ words, asks }: Remark, speech: Speech): boolean {
  return tailsOf(words, speech).every(
    (tail) =>
      asks ||
      isSmallTalk(tail, speech, true) ||
      speech.opens("chase", tail) ||
      speech.opens("goesOn", tail) ||
      !/\p{Ll}{2}/u.test(tail.replace(/\p{Lu}\p{L}*/gu, "")) ||
      (!speech.has("ahead", tail) &&
        (/\d/.test(tail) || (speech.opens("determiner", tail) && wordCount(tail) <= LONGEST_TAIL))),
  );
}

/** Its items are read with it, so it need not be read alone. */
function isHeading({ words, values }: Remark, speech: Speech): boolean {
  const isBare = values.length === 0 && !hasAny(["promise", "negation", "sweeping", "done"], words, speech);
  return isBare && /:\s*$/.test(words) && wordCount(words) <= LONGEST_HEADING && speech.has("heralds", words);
}

function isCourtesy({ words, values }: Remark, speech: Speech): boolean {
  const rest = speech.after("courtesy", words);
  if (rest === undefined || hasAny(["promise", "ahead"], rest, speech)) return false;
  // "Sorry about your refund" names a subject; "glad we refunded you" reports a deed.
  if (
    speech.has("policy", rest) &&
    (speech.has("verb", speech.without("pronoun", rest)) ||
      !speech.has("greeting", words) ||
      values.length > 0)
  )
    return false;
  // An apology may say how long someone waited, and thanks how many things they sent.
  const isSent = (value: Answer): boolean => isItem(value) && !speech.has("verb", rest);
  return values.every(
    (value) => (isTiming(value) || isSent(value)) && !isLimit(value) && !speech.has("window", rest),
  );
}

function isRequest({ words, values, asks, follows }: Remark, speech: Speech): boolean {
  const continues = follows === "request" && asks;
  const question = asks ? speech.after("question", words) : undefined;
  const rest = speech.after("request", words) ?? question ?? (continues ? words : undefined);
  if (rest === undefined || speech.has("promise", rest)) return false;
  if (hasAny(["policy", "ahead"], rest, speech) && question === undefined) return false;
  if (speech.opens("offer", words) && hasAny(["policy", "ahead"], rest, speech)) return false;
  return values.every((value) => (value.kind === "date" || isItem(value)) && !isLimit(value));
}

function isFollowUp({ words, values, follows }: Remark, known: CustomerCase): boolean {
  const { speech } = known;
  const rest = speech.after("followUp", words);
  if (rest === undefined || hasAny(["policy", "promise"], rest, speech)) return false;
  // "I'll reply within the hour" is one agent's word; "we reply within the hour" is a service level.
  const isPast = speech.opens("done", words);
  return values.every((value) =>
    isTiming(value)
      ? speech.has("firstPerson", words) || (follows === "followUp" && speech.opens("chase", words))
      : isPast && (value.kind === "contact" ? known.isCustomers(value) : !isLimit(value)),
  );
}

function isDetails({ words, values, follows }: Remark, known: CustomerCase): boolean {
  const { speech } = known;
  const deed = speech.after("theirDeed", words);
  if (hasAny(["policy", "promise", "vagueTiming", "ahead"], deed ?? words, speech)) return false;
  if (values.some((value) => isLimit(value) || (value.kind === "contact" && !known.isCustomers(value))))
    return false;
  if (deed !== undefined || speech.opens("details", words)) return true;
  const isReport = !hasAny(
    ["company", "firstPerson", "done", "sweeping", "restriction", "passive"],
    words,
    speech,
  );
  // What happened to this customer, or more of the same report.
  if (isReport && (speech.has("past", words) || (follows === "details" && speech.opens("goesOn", words))))
    return true;
  if (values.length === 0) return false;
  if (follows === "details" && !speech.has("verb", words)) return true;
  // A duration that the agent was told may still be put forward as the rule.
  const isGiven = values.every((value) => known.isFact(value) && !isTiming(value));
  return isGiven && !hasAny(["restriction", "sweeping", "done", "willDo", "firstPerson"], words, speech);
}

function hasAny(cues: Cue[], words: string, speech: Speech): boolean {
  return cues.some((cue) => speech.has(cue, words));
}

function isItem(value: Answer): boolean {
  return value.kind === "quantity" && value.dimension === "count";
}

function isLimit(value: Answer): boolean {
  return value.kind === "quantity" && (value.per !== undefined || value.bound !== "exact");
}

function isTiming(value: Answer): boolean {
  return (
    value.kind === "date" ||
    value.kind === "time" ||
    (value.kind === "quantity" && value.dimension === "duration")
  );
}

function wordCount(words: string): number {
  return words.trim().split(/\s+/).length;
}
