import { afterAll } from "vitest";
import { Library } from "../../src/docs/library.js";
import { parseDoc } from "../../src/docs/parse.js";
import { Env } from "../../src/settings/env.js";
import { readModelSettings } from "../../src/settings/models.js";
import { readerSupply } from "../../src/wiring/readers.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { startModelServer } from "../support/model-server.js";
import { reportOf } from "../support/report.js";

export const NOW = { at: new Date("2031-03-14T12:00:00Z"), audience: [] };

export const libraryOf = (docs) =>
  new Library(Object.entries(docs).map(([path, text]) => parseDoc(path, text)));

/** In `docs`, give some of a doc sentence's words: the stand-in looks up its number, as a model would. */
export const statement = (words, answer, more = {}) => ({
  docs: [words],
  words: null,
  answer,
  formula: null,
  status: "current",
  effective: null,
  supersedes: null,
  conditions: [],
  ...more,
});

export const claim = (words, answer, statements, more = {}) => ({
  words,
  question: "What is the rule?",
  answer,
  hedged: false,
  stance: "rule",
  denied_by: null,
  statements,
  ...more,
});

export const condition = (kind, fact, needs, more = {}) => ({
  kind,
  fact,
  needs,
  state: "unknown",
  settled_by: null,
  limit: null,
  actual: null,
  ...more,
});

/** A sentence that the doc lines with these words back. */
export const backed = (...words) => ({ backed: words });

/** A reading with one entry for each sentence: "chat", `backed(…)`, a claim, or a list of claims. */
export const reading = (...entries) => pointing(entriesOf(...entries));

export const entriesOf = (...entries) =>
  reportOf(entries.map((entry) => (entry.statements ? [entry] : entry)));

export const pointing =
  (report) =>
  ({ user }) => {
    const lines = user.split("\n").filter((line) => /^D\d/.test(line));
    const numberOf = (words) =>
      typeof words === "number" ? words : lines.findIndex((line) => line.includes(words)) + 1;
    const point = (key, value) => {
      if (key === "backed" || key === "warnings") return value.map((list) => list.map(numberOf));
      if (key === "docs") return value.map(numberOf);
      return key === "supersedes" && value ? numberOf(value) : value;
    };
    return { text: JSON.stringify({ ...reportOf(), ...report }, point) };
  };

/** The real check and the real SDK, against a model on loopback. */
export async function withModel(docs) {
  const model = await startModelServer();
  afterAll(() => model.stop());
  const newReader = readerSupply(readModelSettings(new Env(model.env())));
  const deps = (own = docs) => ({ library: libraryOf(own), reader: newReader() });
  const check = (input, ...answers) => {
    // A second look gets the first answer again, unless the test gives it another.
    const looks = ({ user }) => user.includes("# Report only");
    model.answerWith(...answers, (request) =>
      looks(request) ? answers.findLast((one) => typeof one === "function")(request) : { status: 400 },
    );
    return checkReply({ ...NOW, ...(typeof input === "string" ? { draft: input } : input) }, deps());
  };
  return { model, deps, check };
}

export const DOCS = {
  "hire.md": `# Bike hire

Deposits are returned within 6 business days.
A booking can be moved if it is cancelled no more than 14 days after it was made.
Helmets are lent free of charge.
A child seat costs €4 per day.
Write to desk@example.com about lost property.

| Membership | Hold time (hours) |
| --- | --- |
| Gold | 72 |
| Basic | 12 |
`,
  "locks.md": "# Locks\n\nLocks are serviced in the workshop every spring.\n",
};

export const deposit = (words, answer) =>
  claim(words, answer, [statement("Deposits", "<= 6 business_day", { words: "within 6 business days" })]);
