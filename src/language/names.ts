import { detectLanguage } from "./languages.js";
import { type Cue, SPEECH } from "./speech.js";

const NAME = String.raw`\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+){0,2}`;
const TITLE = String.raw`(?:Mr|Mrs|Ms|Mx|Dr|Mme|Monsieur|Madame)\.? `;
const AFTER_GREETING = new RegExp(`^,? (?:${TITLE})?(${NAME})(?= ?[,.!:–—-]|$)`, "mu");
const AFTER_HELLO = new RegExp(`^ (?:${TITLE})?(${NAME})`, "u");
/** A message's first word before a comma, unless it is an adverb or the first item of a list. */
const OPENING =
  /^(?:(?:Yes|No|Oui|Non),? )?(\p{Lu}[\p{L}-]+)(?<!\p{L}{5}ly|ment), (?!(?:\S+ ){0,2}(?:\S+,|(?:and|or|et|ou) ))/gu;
const INTRODUCED = new RegExp(
  String.raw`\b(?:${TITLE}|[Mm]y name is |I['’]m |[Jj]e m['’]appelle )(${NAME})`,
  "gu",
);
/** After a small word and a comma, so that the last item of a list of places is none. */
const ADDRESSED = new RegExp(String.raw`(?<=(?:^|\s)[^\s\p{Lu}]{1,40}), (${NAME})(?= ?[.!?]|$)`, "gmu");
const SIGNED = new RegExp(String.raw`(?:^|\n|[.!?] )[-–— ]{0,3}(${NAME})\s*$`, "gu");

/** The words of the names by which a message greets, addresses or introduces someone, or is signed. */
export function namesIn(text: string): string[] {
  const speech = SPEECH[detectLanguage(text) ?? "en"];
  const following = (cue: Cue, pattern: RegExp): RegExpExecArray[] =>
    speech.find(cue, text).flatMap(({ end }) => {
      const found = pattern.exec(text.slice(end, end + 80));
      return found?.index === 0 ? [found] : [];
    });
  const greeted = [...following("greeting", AFTER_GREETING), ...following("hello", AFTER_HELLO)];
  const opening = [...text.matchAll(OPENING)].filter(
    ([, word = ""]) => !speech.is("filler", word) && speech.concepts(word).length > 0,
  );
  const others = [INTRODUCED, ADDRESSED, SIGNED].flatMap((pattern) => [...text.matchAll(pattern)]);
  return [...greeted, ...opening, ...others].flatMap(([, name = ""]) => name.split(" "));
}
