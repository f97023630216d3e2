import type { Answer } from "../../engine/answer.js";
import type { Claim, OpenQuestion, Part } from "../../engine/reading.js";
import type { Wanted } from "../../language/phrasebook.js";
import { splitSentences } from "../../language/sentences.js";
import { blank, type Speech } from "../../language/speech.js";
import { findValues } from "../../language/values.js";
import type { Case } from "./case.js";
import type { Shelf } from "./shelf.js";
import { weigh, wordsAround } from "./subject.js";
import type { Topic } from "./topic.js";
import { chooseValue } from "./value-claims.js";
import { chooseYesNo } from "./yes-no.js";

interface Question {
  text: string;
  wanted?: Wanted;
}

/** The customer's policy questions that no claim answers. With no reply, that is all of them. */
export function openQuestions(known: Case, shelf: Shelf, claims: Claim[], parts: Part[]): OpenQuestion[] {
  const { speech, reply } = known;
  const asked = questionsIn(known).filter((question) => !reply || isAboutPolicy(question, speech));
  // What could not be read may well be the answer, and is a gap already.
  if (parts.some(({ kind }) => kind === "unread")) return [];
  return asked
    .filter((question) => !claims.some((claim) => answers(claim, question, asked, parts, speech)))
    .map((question) => {
      const topic = topicOf(question, known, shelf);
      const { wanted } = question;
      const choice = wanted
        ? chooseValue(topic, (answer) => sortOf(answer) === wanted, known, shelf)
        : chooseYesNo(topic, known, shelf);
      return { question: question.text, statements: choice?.statements ?? [] };
    });
}

function questionsIn({ customer, reply, speech }: Case): Question[] {
  const sentences = splitSentences(customer).map(({ start, end }) => customer.slice(start, end));
  const questions = sentences.flatMap((text) => {
    const ask = speech.book.asks.find(([pattern]) => speech.findPattern(pattern, text).length > 0);
    const opensAsk = ask && (speech.findPattern(ask[0], text)[0]?.start ?? 0) <= 5;
    return text.includes("?") || opensAsk || speech.opens("ruleQuestion", text)
      ? [{ text, wanted: ask?.[1] }]
      : [];
  });
  return questions.length === 0 && !reply && customer.trim() ? [{ text: customer.trim() }] : questions;
}

function isAboutPolicy({ text, wanted }: Question, speech: Speech): boolean {
  const bare = speech.after("filler", text) ?? text;
  const isLoaded = speech.has("policy", bare) || speech.has("gift", bare);
  if (speech.opens("ownQuestion", bare)) return false;
  return wanted !== undefined || isLoaded || speech.has("ruleQuestion", bare);
}

function answers(
  { answer, part, statements }: Claim,
  question: Question,
  asked: Question[],
  parts: Part[],
  speech: Speech,
): boolean {
  const sort = answer ? sortOf(answer) : "duration";
  const isSum = (one?: string): boolean =>
    one === "money" || one === "percent" || one === "size" || one === "count";
  if (question.wanted && question.wanted !== sort && !(isSum(question.wanted) && isSum(sort))) return false;
  const said = speech.concepts(
    [parts[part]?.text, ...statements.map(({ citation }) => citation.quote)].join(". "),
  );
  const about = speech.concepts(question.text);
  const loaded = [...speech.find("policy", question.text), ...speech.find("gift", question.text)].flatMap(
    ({ start, end }) => speech.concepts(question.text.slice(start, end)),
  );
  if (asked.length === 1 && question.wanted) return true;
  return about.length === 0 || (loaded.length > 0 ? loaded : about).some((concept) => said.includes(concept));
}

function sortOf(answer: Answer): string {
  return answer.kind === "quantity" ? answer.dimension : answer.kind;
}

function topicOf({ text, wanted }: Question, { speech, customer, facts }: Case, shelf: Shelf): Topic {
  const values = findValues(text, speech.language);
  const words = wordsAround(text, values);
  const own = speech.concepts(blank(words, speech.find("ruleQuestion", words)));
  const implied = wanted === "money" ? speech.concepts(speech.book.price) : [];
  const given = speech.concepts(facts.map(({ value }) => value).join(". "));
  return {
    words,
    sentence: text,
    beside: values.map(({ answer }) => answer),
    own,
    strange: own.filter((concept) => !shelf.knows(concept)),
    weights: weigh([own, 1], [speech.concepts(customer), 0.6], [implied, 0.5], [given, 0.4]),
    role: "plain",
  };
}
