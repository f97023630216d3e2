import type { Speech } from "../../language/speech.js";
import { fold } from "../../language/words.js";

const MOST_NAMES = 3;
const EMOJI_CODE = /:[a-z_]{2,40}:/g;
const WORD = /[\p{L}\p{N}]+(?:['’-]\p{L}+)*/gu;

/** Nothing but pleasantries and someone's name. */
export function isSmallTalk(text: string, speech: Speech, midSentence = false): boolean {
  const words = text.replace(EMOJI_CODE, " ").match(WORD) ?? [];
  const others = words.filter((word) => !speech.book.smallTalk.has(fold(word)));
  if (others.length > MOST_NAMES || !others.every((word) => isName(word, speech))) return false;
  // Small words can still say "that's on us" or "anything is ok".
  const isClause = speech.has("verb", text);
  if (speech.has("gift", text) || (isClause && speech.has("sweeping", text)) || /[$€£%]/.test(text))
    return false;
  if (others.length === 0) return true;
  if (others[0] !== words[0])
    return speech.opens("greeting", text) || !isClause || others.at(-1) === words.at(-1);
  // A capital that opens a sentence makes no name, unless it is a signature: "Mia", but not "Sorted!".
  return words.every((word) => /^\p{Lu}/u.test(word)) && (midSentence || !/[.!:]\s*$|^\W/.test(text));
}

/** Capitalised words alone. Inside a sentence they may as well be an item of a list: "Peru, Brazil". */
export function isBareName(text: string, speech: Speech): boolean {
  const words = text.match(WORD) ?? [];
  const others = words.filter((word) => !speech.is("and", word));
  return (
    others.length > 0 &&
    others.every((word) => !speech.book.smallTalk.has(fold(word)) && isName(word, speech))
  );
}

function isName(word: string, speech: Speech): boolean {
  const isLoaded = speech.has("policy", word) || speech.has("promise", word) || speech.has("verb", word);
  return /^\p{Lu}(?:\p{Ll}[\p{L}'’-]*)?$/u.test(word) && !isLoaded;
}
