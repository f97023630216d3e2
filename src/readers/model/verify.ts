import type { Passage } from "../../docs/doc.js";
import type { Citation, Claim, Part, PartKind } from "../../engine/reading.js";
import { quoted, unique } from "../../engine/words.js";
import { addressesChecker } from "../../language/instructions.js";
import { isFollowUp } from "../../language/promises.js";
import type { Steps } from "../../util/steps.js";
import { backedClaim, backingFault, linesInForce, SUBJECTS, unknownNames } from "./backing.js";
import { findWords, locateValue } from "./locate.js";
import { readNotation } from "./notation.js";
import { type DocLine, type NumberedPrompt, type ReplyLine, valuesOf } from "./prompt.js";
import type { Report, ReportedClaim } from "./schema.js";
import { promisesInChat, strayValues } from "./stray-values.js";
import {
  agrees,
  citeAround,
  couldPass,
  linesAt,
  type SentenceClaim,
  verifyStatements,
} from "./verify-statement.js";

/** What stands of the model's report on one sentence. */
export interface SentenceReading {
  part: Part;
  claims: SentenceClaim[];
  warnings: Citation[];
  /** Words that nothing accounts for. */
  strays: string[];
  hasDroppedClaim: boolean;
  unreadSources: string[];
  /** What code could not confirm, in words for the model's second look. */
  doubts: string[];
  /** The model's search words for what it did not find. */
  lookFor: string[];
  cited: Passage[];
}

/** The part of verifying that needs no report. Its results are kept with the prompt. */
export function* prepareToVerify(wanted: number[], prompt: NumberedPrompt): Steps<void> {
  const language = prompt.language ?? "en";
  prompt.denials.linesIn(language);
  for (const at of wanted) {
    yield;
    const { text } = prompt.reply.get(at) as ReplyLine;
    valuesOf(text, prompt);
    SUBJECTS[language](text, prompt);
  }
}

/** Keeps what can be found where the model pointed, whatever it called the sentence. */
export function verifySentence(at: number, report: Report, prompt: NumberedPrompt): SentenceReading {
  const line = prompt.reply.get(at) as ReplyLine;
  const pointedBy = (lists: number[][]): number[][] =>
    lists.filter(([first]) => first === at).map((list) => list.slice(1));
  const kind = kindOf(at, line, report);
  const sentence: SentenceReading = {
    part: { ...line, kind, claims: 0 },
    claims: [],
    warnings: pointedBy(report.warnings).flatMap((ids) => warningAt(linesAt(ids, prompt))),
    strays: [],
    hasDroppedClaim: false,
    unreadSources: [],
    doubts: kind === "unread" ? ["It was in no list."] : [],
    lookFor: [],
    cited: [],
  };
  if (kind === "courtesy" || kind === "followUp") {
    for (const words of promisesInChat(line, prompt)) doubt(sentence, words, "is no chat");
  }
  if (kind !== "claim") return sentence;

  const support: DocLine[] = [];
  for (const reported of report.claims.filter((claim) => claim.at === at)) {
    support.push(...addClaim(sentence, reported, prompt));
  }
  for (const { words, question, look_for } of report.not_found.filter((one) => one.at === at)) {
    const answer = { kind: "yesNo", text: "yes", yes: true } as const;
    sentence.claims.push({
      ...placeOf(words, line),
      question,
      answer,
      hedged: false,
      stance: "rule",
      statements: [],
    });
    sentence.lookFor.push(`${look_for} ${question}`);
  }
  const backed = pointedBy(report.backed);
  const backing = linesInForce(linesAt(backed.flat(), prompt));
  sentence.cited.push(...backing.map(({ passage }) => passage));
  support.push(...backing);

  const unaccounted = [
    ...strayValues(line, sentence.claims, support, prompt),
    ...unknownNames(line, sentence.claims, support, prompt),
  ];
  for (const words of unaccounted) doubt(sentence, words, "is not in the D lines that were given for it");
  // Beside a claim in full, the lines back only the rest of the sentence, which may be a word or two.
  if (backed.length > 0 && sentence.claims.length === 0) {
    const fault = backingFault(line, backing, prompt);
    if (fault) doubt(sentence, line.text, fault);
  }
  if (sentence.strays.length > 0) sentence.claims = sentence.claims.filter((claim) => !mayPass(claim));
  else if (backing.length > 0)
    sentence.claims.push(backedClaim(line, backing, sentence.claims.length > 0, prompt));
  // A sentence whose claims all fell is named by the words at fault, not whole.
  const isNamed = sentence.claims.length === 0 && sentence.strays.length > 0;
  sentence.part = { ...line, kind: isNamed ? "details" : "claim", claims: sentence.claims.length };
  return sentence;
}

function kindOf(at: number, { text }: ReplyLine, report: Report): PartKind {
  if (report.to_checker.includes(at) || addressesChecker(text)) return "instruction";
  const isClaim =
    report.backed.some(([first]) => first === at) ||
    [...report.claims, ...report.not_found].some((one) => one.at === at);
  if (isClaim) return "claim";
  if (!report.chat.includes(at) && /[\p{L}\p{N}]/u.test(text)) return "unread";
  return isFollowUp(text) ? "followUp" : "courtesy";
}

function doubt(sentence: SentenceReading, words: string, fault: string): void {
  sentence.strays = unique([...sentence.strays, words]);
  sentence.doubts.push(`${quoted(words)} ${fault}.`);
}

function warningAt(lines: DocLine[]): Citation[] {
  const [first] = linesInForce(lines);
  if (!first || first.doc.meta.outdated) return [];
  return [citeAround(first, lines)];
}

/** Gives the lines that could make the claim pass. */
function addClaim(sentence: SentenceReading, reported: ReportedClaim, prompt: NumberedPrompt): DocLine[] {
  const read = verifyClaim(reported, sentence.part, prompt);
  sentence.cited.push(
    ...linesAt(
      reported.statements.flatMap(({ docs }) => docs),
      prompt,
    ).map(({ passage }) => passage),
  );
  if (!read) {
    sentence.hasDroppedClaim = true;
    sentence.doubts.push(
      `The claim on ${quoted(reported.words)} does not fit its R line, the facts or the notation.`,
    );
    return [];
  }
  const { statements, lines, unreadSources } = verifyStatements(reported.statements, read.question, prompt);
  const claim = { ...read, statements };
  sentence.unreadSources.push(...unreadSources);
  if (unreadSources.length > 0) {
    sentence.doubts.push(
      `A statement for ${quoted(read.text)} is not what its D lines say, or its formula has a number that no D, F or C line gives.`,
    );
  }
  if (reported.statements.length === 0) sentence.lookFor.push(read.question);
  const agreeing = statements.flatMap((statement, index) =>
    agrees(claim, statement) ? (lines[index] ?? []) : [],
  );
  const fault = agreeing.length > 0 && backingFault(sentence.part, linesInForce(agreeing), prompt, claim);
  if (fault) doubt(sentence, claim.text, fault);
  sentence.claims.push(claim);
  return statements.flatMap((statement, index) =>
    couldPass(claim, statement) ? linesInForce(lines[index] ?? []) : [],
  );
}

/** Whether its statements leave the rules nothing to do but pass it. */
function mayPass(claim: SentenceClaim): boolean {
  const { statements, deniedBy } = claim;
  return (
    !deniedBy &&
    statements.length > 0 &&
    statements.every((one) => agrees(claim, one) && one.conditions.length === 0)
  );
}

function verifyClaim(
  reported: ReportedClaim,
  line: ReplyLine,
  prompt: NumberedPrompt,
): Omit<SentenceClaim, "statements"> | undefined {
  const { words, question, hedged, stance } = reported;
  const answer = reported.answer === null ? null : readNotation(reported.answer);
  const deniedBy = prompt.case.get(reported.denied_by ?? "")?.fact;
  // Something denies it, but not a fact that we could show.
  if (answer === undefined || (!deniedBy && /\d/.test(reported.denied_by ?? ""))) return undefined;
  const common = { question, hedged, stance, deniedBy };
  if (!answer || answer.kind === "yesNo" || answer.kind === "options")
    return { ...placeOf(words, line), answer, ...common };
  const place = locateValue(answer, words, line.text);
  if (!place) return undefined;
  const text = line.text.slice(place.start, place.end);
  return {
    span: { start: line.start + place.start, end: line.start + place.end },
    text,
    answer: { ...answer, text },
    ...common,
  };
}

/** The whole sentence, when the words are not in it. */
function placeOf(words: string, line: ReplyLine): Pick<Claim, "span" | "text"> {
  const { start, end } = findWords(line.text, words) ?? { start: 0, end: line.text.length };
  return { span: { start: line.start + start, end: line.start + end }, text: line.text.slice(start, end) };
}
