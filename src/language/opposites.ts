import type { Span } from "../engine/reading.js";
import { overlaps, unique } from "../engine/words.js";
import { detectLanguage, isForeign, type Language } from "./languages.js";
import { SPEECH, type Speech } from "./speech.js";

interface Clause extends Span {
  concepts: string[];
  isDenied: boolean;
  isNever: boolean;
  /** The concept that the denial falls on. */
  denied?: string;
  /** "No cluster" is the opposite only of a clause on that very thing. */
  deniesThing: boolean;
  /** "Only once" and "not until" say one thing with opposite signs. */
  isQualified: boolean;
}

const PAUSE = /[,;:()|]|\s[-–—]\s|—/g;

/**
 * Whether a clause of the sentence denies what the closest clause of the lines affirms, or the reverse.
 * It is for catching a plain slip, so it says no whenever the wording leaves a doubt.
 *
 * @param within Only the clauses that touch this part of the sentence.
 * @param least Concepts that the two clauses must share.
 */
export function saysTheOpposite(sentence: string, lines: string[], within?: Span, least = 1): boolean {
  if (isForeign(sentence)) return false;
  const speech = SPEECH[detectLanguage(sentence) ?? "en"];
  const stretches = [sentence, ...lines].flatMap((text) => [text, ...text.split(PAUSE)]);
  if (!unique(stretches).some((text) => hasDenial(text, speech))) return false;
  const wanted = new Set(speech.concepts(sentence));
  const theirs = lines
    .filter((line) => speech.concepts(line).filter((concept) => wanted.has(concept)).length >= least)
    .flatMap((line) => clausesOf(line, speech));
  return clausesOf(sentence, speech).some((own) => {
    if (own.isQualified || (within && !overlaps(own, within))) return false;
    const shared = (other: Clause): number =>
      own.concepts.filter((one) => other.concepts.includes(one)).length;
    const most = Math.max(least, ...theirs.map(shared));
    return theirs.some((other) => {
      const denied = own.denied ?? other.denied;
      // "Never" is the opposite of a thing that happens, whenever it does.
      const isUnsure = other.isQualified && !(own.isNever && !other.isDenied);
      if (shared(other) < most || isUnsure || other.isDenied === own.isDenied || !denied) return false;
      const isClose =
        most * 2 >=
        (least > 1 ? own.concepts.length * 1.5 : Math.min(own.concepts.length, other.concepts.length));
      if ([own, other].some(({ deniesThing, concepts }) => deniesThing && concepts.length > most))
        return false;
      // "Costs nothing" and "the postage is free" say one thing.
      if (denied === speech.price && speech.has("gift", lines.join(" "))) return false;
      const agreesElsewhere = theirs.some(
        (one) => one.isDenied === own.isDenied && one.concepts.includes(denied),
      );
      return isClose && !agreesElsewhere && [own, other].every(({ concepts }) => concepts.includes(denied));
    });
  });
}

/** Many lines, for holding sentences against. Most have no denial, so most need never be taken apart. */
export class Denials {
  readonly #denying = new Map<Language, string[]>();

  constructor(private readonly lines: string[]) {}

  /** As `saysTheOpposite`, for clauses that share two concepts. */
  contradict(sentence: string): boolean {
    const speech = SPEECH[detectLanguage(sentence) ?? "en"];
    const own = speech.concepts(sentence);
    const isClose = (line: string): boolean =>
      speech.concepts(line).filter((one) => own.includes(one)).length >= 2;
    const hasSigns =
      own.length >= 2 && (hasDenial(sentence, speech) || this.linesIn(speech.language).some(isClose));
    return hasSigns && saysTheOpposite(sentence, this.lines, undefined, 2);
  }

  /** Whether one of the lines denies something about much of what the sentence speaks of. */
  denySubjectOf(sentence: string): boolean {
    const speech = SPEECH[detectLanguage(sentence) ?? "en"];
    const own = speech.concepts(sentence);
    const isClose = (concepts: string[]): boolean =>
      own.length > 0 && own.filter((one) => concepts.includes(one)).length * 4 >= own.length;
    return this.linesIn(speech.language).some(
      (line) =>
        isClose(speech.concepts(line)) &&
        clausesOf(line, speech).some(
          ({ isDenied, isQualified, concepts }) => isDenied && !isQualified && isClose(concepts),
        ),
    );
  }

  /** Those that deny something. */
  linesIn(language: Language): string[] {
    const denying =
      this.#denying.get(language) ?? this.lines.filter((line) => hasDenial(line, SPEECH[language]));
    this.#denying.set(language, denying);
    return denying;
  }
}

function hasDenial(text: string, speech: Speech): boolean {
  return speech.has("negation", text) || speech.has("denial", text);
}

function clausesOf(text: string, speech: Speech): Clause[] {
  const pauses = [...text.matchAll(PAUSE)].map(({ index }) => index);
  const joins = [...speech.find("conjunction", text), ...speech.find("and", text)].map(({ start }) => start);
  const cuts = [0, ...pauses, ...joins, text.length].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] ?? 0;
    const words = text.slice(start, end);
    const [denial] = speech.find("denial", words);
    const signs = [...speech.find("negation", words), ...(denial ? [denial] : [])];
    const concepts = speech.concepts(words);
    const [sign] = signs;
    const denied =
      sign && (speech.concepts(words.slice(sign === denial ? sign.start : sign.end))[0] ?? concepts.at(-1));
    // A bare item of a list or an aside in brackets takes its sign from elsewhere.
    const isFragment =
      (concepts.length < 2 || speech.has("negation", text.slice(0, start))) && !speech.has("verb", words);
    const isQualified =
      speech.has("except", text) ||
      isFragment ||
      signs.length > 1 ||
      speech.has("restriction", words) ||
      speech.has("hedge", words);
    const deniesThing =
      sign !== undefined && /^(?:no|nothing|none|aucune?)$/i.test(words.slice(sign.start, sign.end));
    return {
      start,
      end,
      concepts,
      deniesThing,
      isDenied: signs.length > 0,
      isNever: /\b(?:never|jamais)\b/i.test(words),
      denied,
      isQualified,
    };
  });
}
