import { sortOf } from "../../engine/answer.js";
import type { Claim, OpenQuestion, Part } from "../../engine/reading.js";
import type { Wanted } from "../../language/phrasebook.js";
import { splitSentences } from "../../language/sentences.js";
import type { Speech } from "../../language/speech.js";
import { findValues } from "../../language/values.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { conceptsOf, durationRole, wordsAround } from "./subject.js";
import { type Topic, topicOf, WEIGHT } from "./topic.js";
import { chooseValue } from "./value-claims.js";
import { chooseYesNo } from "./yes-no.js";

interface Question {
  text: string;
  wanted?: Wanted;
}

/** "How much" may be answered with any of these. */
const AMOUNTS = ["amount", "money", "percent", "size", "count"];
/** People leave out the question mark, but then the asking words come first. */
const OPENING = 5;
const MOST_QUESTIONS = 10;

/** The customer's policy questions that no claim answers. With no reply, that is all of them. */
export function openQuestions(
  known: CustomerCase,
  docStatements: DocStatements,
  claims: Claim[],
  parts: Part[],
): OpenQuestion[] {
  const { speech, reply } = known;
  // What could not be read may well be the answer, and is a gap already.
  if (parts.some(({ kind }) => kind === "unread")) return [];
  // A reply of pleasantries alone leaves any question open, though a bare "yes" may seem to answer it.
  const saysNothing = parts.every(({ kind }) => kind === "courtesy");
  const asked = questionsIn(known).filter(
    (question) => !reply || isAboutPolicy(question, saysNothing, speech),
  );
  const isAnswered = (question: Question): boolean =>
    claims.some((claim) => {
      if (!isOfSort(claim, question)) return false;
      return (
        (asked.length === 1 && question.wanted !== undefined) || isOnSubject(claim, parts, question, speech)
      );
    });
  return asked
    .filter((question) => !isAnswered(question))
    .slice(0, MOST_QUESTIONS)
    .map((question) => {
      const topic = topicOfQuestion(question, known, docStatements);
      const { wanted } = question;
      const choice = wanted
        ? chooseValue(
            topic,
            (answer) => sortOf(answer) === wanted || (wanted === "amount" && answer.kind === "quantity"),
            known,
            docStatements,
          )
        : chooseYesNo(topic, known, docStatements);
      return { question: question.text, statements: choice?.statements ?? [] };
    });
}

function questionsIn({ customer, reply, speech }: CustomerCase): Question[] {
  const sentences = splitSentences(customer).map(({ start, end }) => customer.slice(start, end));
  const questions = sentences.flatMap((text) => {
    const [ask] = speech.book.asks.flatMap(([pattern, wanted]) =>
      speech.findPattern(pattern, text).map(({ start }) => ({ start, wanted })),
    );
    const isQuestion =
      text.includes("?") || (ask && ask.start <= OPENING) || speech.opens("ruleQuestion", text);
    return isQuestion ? [{ text, wanted: ask?.wanted }] : [];
  });
  return questions.length === 0 && !reply && customer.trim() ? [{ text: customer.trim() }] : questions;
}

function isAboutPolicy({ text, wanted }: Question, presumed: boolean, speech: Speech): boolean {
  const bare = speech.past("filler", text);
  if (speech.opens("ownQuestion", bare)) return false;
  return (
    presumed ||
    wanted !== undefined ||
    speech.has("ruleQuestion", bare) ||
    speech.has("policy", bare) ||
    speech.has("gift", bare)
  );
}

function isOfSort({ answer }: Claim, { wanted }: Question): boolean {
  const sort = answer ? sortOf(answer) : "duration";
  return (
    !wanted ||
    wanted === sort ||
    (wanted === "amount" && sort === "duration") ||
    (AMOUNTS.includes(wanted) && AMOUNTS.includes(sort))
  );
}

function isOnSubject(
  { part, statements }: Claim,
  parts: Part[],
  { text }: Question,
  speech: Speech,
): boolean {
  const said = speech.concepts(
    [parts[part]?.text, ...statements.map(({ citation }) => citation.quote)].join(". "),
  );
  const weighty = conceptsOf(["policy", "gift"], text, speech);
  const about = weighty.length > 0 ? weighty : speech.concepts(text);
  return about.length === 0 || about.some((concept) => said.includes(concept));
}

function topicOfQuestion(
  { text, wanted }: Question,
  known: CustomerCase,
  docStatements: DocStatements,
): Topic {
  const { speech } = known;
  const values = findValues(text, speech.language);
  const words = wordsAround(text, values);
  const given = {
    words,
    sentence: text,
    beside: values.map(({ answer }) => answer),
    own: speech.concepts(speech.without("ruleQuestion", words)),
    per: [],
    role: wanted === "duration" ? durationRole(words, speech) : "plain",
  };
  return topicOf(
    given,
    [[wanted === "money" ? speech.concepts(speech.book.price) : [], WEIGHT.implied]],
    known,
    docStatements,
  );
}
