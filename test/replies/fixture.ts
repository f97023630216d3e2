import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { rowsOf } from "../../db/database.js";
import type { Environment } from "../../src/settings/environment.js";
import { startTestApp, type TestApp } from "../support/app.js";
import { type ModelRequest, type ModelServer, startModelServer } from "../support/model-server.js";
import { reportOf } from "../support/report.js";

const doc = (meta: string, body: string) => `---\n${meta}\n---\n\n${body}\n`;

export const DOCS = {
  "returns.md": doc(
    "title: Returns\nowner: priya@example.com\nurl: https://docs.example.com/returns",
    "You can return an item within 30 days.",
  ),
  "return-macro.md": doc("title: Return macro\nkind: macro", "You can return an item within 60 days."),
  "shipping.md": doc(
    "title: Shipping\nowner: priya@example.com",
    "Shipping to Canada takes 3 days.\n\nShipping to Europe takes 9 days.",
  ),
  "vouchers.md": doc("title: Vouchers", "A voucher expires after 100 days."),
  "voucher-faq.md": doc("title: Voucher FAQ", "A voucher expires after 200 days."),
  "warranty.md": doc("title: Warranty", "The warranty lasts 400 days."),
  "credits.md": doc(
    "title: Quiet credits\nowner: priya@example.com\naudience: billing-leads",
    "A goodwill credit lasts 77 days.",
  ),
};

export const RIGHT = "You can return an item within 30 days.";
export const WRONG = "You can return an item within 45 days.";
export const UNCOVERED = "The trial lasts 12 days.";
export const DEPENDS = "Shipping takes 3 days.";
export const DISPUTED = "A voucher expires after 100 days.";

const SUBJECT = /return|shipping|voucher|warranty|credit|trial/i;
const PERIOD = /(within )?(\d+) days/;

/** Stands in for a model: it reads periods in days, and matches sentences by one word of their subject. */
export function readPeriods({ user }: ModelRequest) {
  const lines = [...user.matchAll(/^([DFCR]\d+) (".*")$/gm)].map(([, at, text]) => ({
    at,
    text: JSON.parse(text),
  }));
  const linesOf = (letter: string) => lines.filter(({ at }) => at.startsWith(letter));
  const subjectOf = (text: string) => SUBJECT.exec(text)?.[0].toLowerCase();
  const questionOf = (text: string) => `How long is the ${subjectOf(text)} period?`;
  const periodIn = (text: string) => {
    const [words, within, days] = PERIOD.exec(text) ?? [];
    return words && { words, answer: `${within ? "<= " : ""}${days} day` };
  };
  const region = linesOf("F").find(({ text }) => text.startsWith("region: "));
  const scopesOf = (text: string) =>
    [...text.matchAll(/to (Canada|Europe)/g)].map(([, needs]) => ({
      kind: "scope",
      fact: "region",
      needs,
      state: region ? (region.text.endsWith(needs) ? "met" : "not_met") : "unknown",
      settled_by: region?.at ?? null,
      limit: null,
      actual: null,
    }));
  const statementsOn = (subject: string) =>
    linesOf("D")
      .filter(({ text }) => subjectOf(text) === subjectOf(subject) && periodIn(text))
      .map(({ at, text }) => ({
        docs: [Number(at.slice(1))],
        ...periodIn(text),
        formula: null,
        status: "current",
        effective: null,
        supersedes: null,
        conditions: scopesOf(text),
      }));

  const sentences = linesOf("R").map(({ text }) => {
    const period = periodIn(text);
    if (!period) return "chat";
    const claim = { ...period, question: questionOf(text), hedged: false, stance: "rule", denied_by: null };
    return [{ ...claim, statements: statementsOn(text) }];
  });
  const asked = sentences.length > 0 ? [] : linesOf("C").filter(({ text }) => subjectOf(text));
  const unanswered = asked.map(({ text }) => ({
    question: questionOf(text),
    statements: statementsOn(text),
  }));
  return { json: reportOf(sentences, { unanswered }) };
}

/** One app for a test file. After each test, Slack must have refused nothing and pinged nobody. */
export function useReplies(env: () => Environment | Promise<Environment> = () => ({})) {
  const fixture = {} as { test: TestApp; model: ModelServer };
  beforeAll(async () => {
    fixture.model = await startModelServer(readPeriods);
    const settings = { ...fixture.model.env("openai"), SURESEND_CHECKS_PER_MINUTE: "1000", ...(await env()) };
    fixture.test = await startTestApp({ docs: DOCS, env: settings });
  });
  beforeEach(() => {
    fixture.test.slack.clear();
    fixture.model.answerWith(readPeriods);
  });
  afterEach(async () => {
    await fixture.test.settle();
    expect(fixture.test.slack.refusals.filter(({ method }) => method !== "conversations.info")).toEqual([]);
    expect(fixture.test.slack.pings).toEqual([]);
  });
  afterAll(async () => {
    await fixture.test?.stop();
    await fixture.model?.stop();
  });

  const as = (role = "agent") => fixture.test.slack.as(role);
  const rows = async (query: string) => rowsOf(await fixture.test.app.core.db.execute(sql.raw(query)));
  async function check(text: string, wanted: string | RegExp, { role = "agent", place = "support" } = {}) {
    await as(role).type(`/check ${text}`, { in: place });
    return as(role).waitFor(wanted, { in: place });
  }
  return {
    fixture,
    as,
    rows,
    check,
    async approved(text: string, options = {}) {
      const card = await check(text, "Good to send", options);
      await card.click("Approve draft");
      return card.waitFor("Approved");
    },
    /** The replies that were posted for everyone to see. */
    posts: () =>
      as("agent2")
        .messages({ in: "support" })
        .filter(({ isEphemeral }) => !isEphemeral),
    /** Edits the file, and waits until the bot has noticed. No text deletes it. */
    async changeDoc(path: string, text?: string) {
      const { docsDir, app, slack } = fixture.test;
      await (text ? writeFile(join(docsDir, path), text) : rm(join(docsDir, path)));
      const library = () => app.docs.open(slack.workspace.id);
      await slack.until(async () => (await library()).get(path, "all")?.text === text);
    },
    async viewer(role = "agent") {
      const { app, slack } = fixture.test;
      const person = await app.core.directory.person(slack.workspace.id, as(role).id);
      return { ...(await app.docs.askerOf(person)), isAdmin: person.isAdmin };
    },
  };
}

export function idOf(card: { blocks: unknown }): string {
  return /"value":"([\da-f]{32})/.exec(JSON.stringify(card.blocks))?.[1] ?? "";
}
