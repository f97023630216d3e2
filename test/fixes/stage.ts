import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { startTestApp, type TestApp, type TestAppOptions, writeFiles } from "../support/app.js";

export const doc = (title, body, more = "") =>
  `---\ntitle: ${title}\nowner: priya@example.com\n${more}---\n\n${body}\n`;
export const macro = (title, body, more = "") => doc(title, body, `kind: macro\n${more}`);

/** One app for a file. Each test writes docs on a subject of its own. */
export function useDesk(options: () => TestAppOptions | Promise<TestAppOptions> = () => ({})) {
  const desk = {
    bot: undefined as unknown as TestApp,
    as: (role) => desk.bot.slack.as(role),
    read: (path) => readFile(join(desk.bot.docsDir, path)),
    async write(files) {
      await writeFiles(desk.bot.docsDir, files);
      const isIn = async ([path, content]) =>
        (await desk.bot.app.docs.open("T0SANDBOX"))
          .get(path, "all")
          ?.text.endsWith(content.toString().slice(1));
      await expect
        .poll(async () => (await Promise.all(Object.entries(files).map(isIn))).every(Boolean), {
          timeout: 20_000,
        })
        .toBe(true);
      await desk.bot.settle();
    },
    async check(draft, verdict = "Hold", role = "agent") {
      await desk.as(role).type(`/check ${draft}`);
      return desk.as(role).waitFor(verdict);
    },
    /** Resolves with what the agent is told. */
    async askForFix(draft, verdict = "Hold", role = "agent") {
      await (await desk.check(draft, verdict, role)).click("Fix the doc");
      const told = await desk.as(role).waitFor(/^(📝|⚠️)/, { in: "support" });
      await desk.bot.settle();
      return told.text;
    },
    cards: (role = "owner", place = "review") =>
      desk
        .as(role)
        .messages({ in: place })
        .filter((card) => !card.isEphemeral),
    async propose(draft, verdict = "Hold") {
      await desk.askForFix(draft, verdict);
      return desk.cards().at(-1);
    },
  };
  beforeAll(async () => {
    desk.bot = await startTestApp({
      docs: { "welcome.md": "# Welcome\n\nWe hire out bikes.\n" },
      ...(await options()),
    });
    await desk.bot.settle();
  });
  beforeEach(() => desk.bot.slack.clear());
  afterEach(async () => {
    await desk.bot.settle();
    expect(desk.bot.slack.refusals).toEqual([]);
    expect(desk.bot.slack.pings).toEqual([]);
  });
  afterAll(() => desk.bot.stop());
  return desk;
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
