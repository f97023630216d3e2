// Made-up docs, drafts about them, and what a model would report of those drafts. All are seeded.
import type { ModelRequest } from "../support/model-server.js";
import { reportOf } from "../support/report.js";

export const DOCS_URL = "https://help.example.com/";

const DOC_CHARACTERS = 5000;
const VOCABULARY = 30_000;
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((first) => [..."aiou"].map((vowel) => first + vowel));
const COMMON = `order customer account refund return delivery payment plan support request item invoice
  address team price service shipping warranty credit card parcel review update contact charge replacement
  subscription store receipt discount`.split(/\s+/);
const JOINS = "the of and to for with is are a when if each can must our your on in".split(" ");
const UNITS = ["days", "hours", "business days", "months", "percent"];

/** A different word for each number. */
function word(n: number, syllables: number) {
  const digits = Array.from({ length: syllables }, (_, at) => Math.floor(n / SYLLABLES.length ** at));
  return digits.map((digit) => SYLLABLES[digit % SYLLABLES.length]).join("");
}

const capital = (text: string) => text[0].toUpperCase() + text.slice(1);
const productOf = (doc: number) => capital(`${word(doc, 3)}x`);
const daysOf = (doc: number) => 14 + (doc % 60);

export const docPath = (doc: number) => `area-${doc % 50}/${productOf(doc).toLowerCase()}.md`;

/** About 5 kB. Every doc has a return rule in the same words, which is hard on search. */
export function docText(doc: number, edition = 0) {
  let state = 1 + doc * 7919 + edition * 104_729;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const pick = (items: string[]) => items[Math.floor(random() * items.length)];
  // A few words are frequent and most are rare, as in real text.
  const rare = () => `${word(Math.floor(VOCABULARY ** random()), 3)}n`;
  const anyWord = () => (random() < 0.4 ? pick(JOINS) : random() < 0.4 ? pick(COMMON) : rare());
  const words = (count: number) => Array.from({ length: count }, anyWord).join(" ");
  const value = () => (random() < 0.25 ? ` after ${2 + Math.floor(random() * 40)} ${pick(UNITS)}` : "");
  const sentence = () => `${capital(words(8 + Math.floor(random() * 10)))}${value()}.`;

  const product = productOf(doc);
  let text = `# ${product} guide\n\n## Returns\n\nCustomers can return the ${product} within ${daysOf(doc)} days of delivery.\n`;
  while (text.length < DOC_CHARACTERS - 250) {
    text += `\n## ${capital(rare())} ${pick(COMMON)}\n\n${sentence()} ${sentence()} ${sentence()}\n\n- ${sentence()}\n- ${sentence()}\n`;
  }
  return text;
}

export function docsFrom(first: number, count: number, edition = 0) {
  const numbers = Array.from({ length: count }, (_, at) => first + at);
  return Object.fromEntries(numbers.map((doc) => [docPath(doc), docText(doc, edition)]));
}

/** Each draft greets its own customer, so that no reading is cached and its card can be told apart. */
export function draftFor(n: number, docs: number) {
  const doc = (n * 7919) % docs;
  const isWrong = n % 3 === 0;
  const customer = capital(`${word(n, 4)}q`);
  const promise = `You can return the ${productOf(doc)} within ${daysOf(doc) + (isWrong ? 15 : 0)} days of delivery.`;
  const text = `Hi ${customer}, thanks for writing in about your order. ${promise} Let me know if I can help with anything else.`;
  return { customer, text, isWrong, rightDays: daysOf(doc) };
}

/** About 150 words, as an agent writes them: small talk, a rule, steps from two pages, a link and a sign-off. */
export function wholeDraftFor(n: number, docs: number) {
  const short = draftFor(n, docs);
  const doc = (n * 7919) % docs;
  const steps = [doc, (doc + 1) % docs].flatMap((page) =>
    docText(page)
      .match(/(?<=^- ).+/gm)
      .slice(2, 6 - (page === doc ? 0 : 1)),
  );
  const text = [
    short.text.replace(/ Let me know.*/, " I hope that the rest of your week is going well."),
    `Here is what I would do next:\n${steps.map((step, at) => `${at + 1}. ${step}`).join("\n")}`,
    `There is more at ${DOCS_URL}${docPath(doc).replace(/\.md$/, "")}`,
    "Let me know if I can help with anything else.\n\nBest,\nSam",
  ].join("\n\n");
  return { ...short, text };
}

export const customerIn = (text: string) => /Hi ([A-Z][a-z]{7}q)\b/.exec(text)?.[1];

/** A faithful reading of one of these drafts. It finds the rule only if search brought it. */
export function readingOf({ user }: ModelRequest) {
  const lines = user.split("\n");
  const sentences = [...user.matchAll(/^(R\d+) "(.*)"$/gm)].map(([, , text]) => {
    const [, product, words, days] = /return the (\w+) (within (\d+) days)/.exec(text) ?? [];
    const step = /^\d\. (.+)/.exec(text)?.[1];
    if (step)
      return { backed: [Number(/^D(\d+)/.exec(lines.find((line) => line.includes(step)) ?? "")?.[1] ?? 0)] };
    if (!product) return "chat";
    const rules = user.matchAll(new RegExp(`^(D\\d+) ".*return the ${product} (within (\\d+) days)`, "gm"));
    const statements = [...rules].map(([, line, words, days]) => ({
      ...{
        docs: [Number(line.slice(1))],
        words,
        answer: `<= ${days} day`,
        status: "current",
        conditions: [],
      },
      ...{ formula: null, effective: null, supersedes: null },
    }));
    const question = `How long after delivery can the ${product} be returned?`;
    const claim = {
      words,
      question,
      answer: `<= ${days} day`,
      hedged: false,
      stance: "rule",
      denied_by: null,
    };
    return [{ ...claim, statements }];
  });
  return reportOf(sentences);
}
