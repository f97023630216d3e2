import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { startTestApp, type TestApp, type TestAppOptions, writeFiles } from "../support/app.js";

export const doc = (title, body, more = "") =>
  `---\ntitle: ${title}\nowner: priya@example.com\n${more}---\n\n${body}\n`;
export const macro = (title, body, more = "") => doc(title, body, `kind: macro\n${more}`);

/** One app for a file. Each test writes docs on a subject of its own. */
export function useReplies(options: () => TestAppOptions | Promise<TestAppOptions> = () => ({})) {
  const replies = {
    bot: undefined as unknown as TestApp,
    as: (role) => replies.bot.slack.as(role),
    read: (path) => readFile(join(replies.bot.docsDir, path)),
    async write(files) {
      await writeFiles(replies.bot.docsDir, files);
      const isIn = async ([path, content]) =>
        (await replies.bot.app.docs.open("T0SANDBOX"))
          .get(path, "all")
          ?.text.endsWith(content.toString().slice(1));
      await expect
        .poll(async () => (await Promise.all(Object.entries(files).map(isIn))).every(Boolean), {
          timeout: 20_000,
        })
        .toBe(true);
      await replies.bot.settle();
    },
    async check(draft, verdict = "Hold", role = "agent") {
      await replies.as(role).type(`/check ${draft}`);
      return replies.as(role).waitFor(verdict);
    },
    /** Resolves with what the agent is told. */
    async askForFix(draft, verdict = "Hold", role = "agent") {
      await (await replies.check(draft, verdict, role)).click("Fix the doc");
      const told = await replies.as(role).waitFor(/^(📝|⚠️)/, { in: "support" });
      await replies.bot.settle();
      return told.text;
    },
    cards: (role = "owner", place = "review") =>
      replies
        .as(role)
        .messages({ in: place })
        .filter((card) => !card.isEphemeral),
    async propose(draft, verdict = "Hold") {
      await replies.askForFix(draft, verdict);
      return replies.cards().at(-1);
    },
  };
  beforeAll(async () => {
    replies.bot = await startTestApp({
      docs: { "welcome.md": "# Welcome\n\nWe hire out bikes.\n" },
      ...(await options()),
    });
    await replies.bot.settle();
  });
  beforeEach(() => replies.bot.slack.clear());
  afterEach(async () => {
    await replies.bot.settle();
    expect(replies.bot.slack.refusals).toEqual([]);
    expect(replies.bot.slack.pings).toEqual([]);
  });
  afterAll(() => replies.bot.stop());
  return replies;
}

/** A rule, and a macro that has 9 where it has 6. */
export function staleMacro(name, rule, more = "") {
  const draft = rule.replace("6", "9");
  const path = `${name}-macro.md`;
  const files = {
    [`${name}.md`]: doc(`${name} policy`, rule, more),
    [path]: macro(`${name} macro`, draft, more),
  };
  return { files, path, draft, rule };
}
