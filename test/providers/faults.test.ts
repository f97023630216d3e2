import { describe, expect, it } from "vitest";
import { Library } from "../../src/docs/library.js";
import { parseDoc } from "../../src/docs/parse.js";
import { readerSupply } from "../../src/wiring/readers.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { DOCS, FAILURES, honestReading, MISREAD_VALUES, MISREADINGS, RIGHT, WRONG } from "./fault-table.js";
import { modelSettings, SDKS, stoppedServer, useModelServers } from "./harness.js";

const servers = useModelServers();
const library = new Library(Object.entries(DOCS).map(([path, text]) => parseDoc(path, text)));

describe.each(SDKS)("a check on %s", (provider) => {
  async function check(draft: string, env = {}) {
    const reader = readerSupply(modelSettings(servers.primary.env(provider), env))();
    const input = { draft, at: new Date("2031-03-14"), audience: [] };
    return (await checkReply(input, { library, reader })).result;
  }

  async function expectLimited(draft: string, env = {}) {
    const result = await check(draft, env);
    expect(result.verdict).not.toBe("ALLOW");
    expect(result.reader).toEqual({ name: "builtin", limited: true });
    expect(result.notices.join()).toMatch(/OpenAI|Gemini|The model/);
    expect(result.suggestion?.verdict).not.toBe("ALLOW");
  }

  it("passes the right reply in one call when the model reads well", async () => {
    servers.primary.answerWith((request) => ({ json: honestReading(RIGHT, request) }));
    expect(await check(RIGHT.reply)).toMatchObject({ verdict: "ALLOW", reader: { name: provider } });
    expect(servers.primary.requests).toHaveLength(1);
  });

  it.each(WRONG)("holds $reply within three calls when the model reads well", async (sample) => {
    servers.primary.answerWith((request) => ({ json: honestReading(sample, request) }));
    expect(await check(sample.reply)).toMatchObject({ verdict: "HOLD", reader: { name: provider } });
    expect(servers.primary.requests.length).toBeLessThanOrEqual(3);
  });

  it("puts a value in place with no second call", async () => {
    servers.primary.answerWith((request) => ({ json: honestReading(WRONG[0], request) }));
    expect((await check(WRONG[0].reply)).suggestion).toMatchObject({ text: RIGHT.reply, verdict: "ALLOW" });
    expect(servers.primary.requests).toHaveLength(1);
  });

  it("is limited by a refused connection", async () => {
    const env = (await stoppedServer()).env(provider);
    for (const { reply } of [RIGHT, ...WRONG]) await expectLimited(reply, env);
  });

  it.each(Object.entries(FAILURES))("is limited by %s", async (name, fault) => {
    const env = name.includes("stalled") ? { SURESEND_MODEL_DEADLINE_SECONDS: "0.2" } : {};
    for (const sample of [RIGHT, ...WRONG]) {
      servers.primary.answerWith((request) => fault(sample, request));
      await expectLimited(sample.reply, env);
    }
  });

  const misread = [
    ...Object.entries(MISREADINGS).flatMap(([name, fault]) =>
      WRONG.map((sample) => ({ name, fault, sample })),
    ),
    ...Object.entries(MISREAD_VALUES).flatMap(([name, fault]) =>
      WRONG.filter(({ doc }) => doc.words).map((sample) => ({ name, fault, sample })),
    ),
  ];

  for (const { name, fault, sample } of misread) {
    it(`does not pass "${sample.reply}" on ${name}`, async () => {
      servers.primary.answerWith((request) => fault(sample, request));
      const { verdict, reader } = await check(sample.reply);
      expect(reader.name).toBe(provider);
      expect(verdict).not.toBe("ALLOW");
    });
  }
});
