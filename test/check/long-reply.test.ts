import { afterEach, expect, it, vi } from "vitest";
import { Scan } from "../../src/language/scan.js";
import { makeReader } from "../../src/readers/make-reader.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { backed, DOCS, libraryOf, NOW, reading } from "./fixture.js";

// Work is counted in the grammar's attempts to match, so that no result depends on the clock.

const library = libraryOf(DOCS);
const { match } = Scan.prototype;

afterEach(() => {
  Scan.prototype.match = match;
  vi.restoreAllMocks();
});

/** All of a check's work, and the most that it did without letting the event loop turn. */
async function workOf(sentences, hasModel) {
  const draft = Array.from({ length: sentences }, (_, at) => `Deposits take ${at + 7} days.`).join(" ");
  const answer = reading(...Array(sentences).fill(backed("Deposits")));
  // In this process, since a provider's client needs the clock.
  const model = { ask: async (asked) => ({ value: JSON.parse(answer(asked).text), provider: "openai" }) };
  const reader = makeReader(hasModel ? model : undefined);
  const work = { total: 0, longest: 0 };
  let stretch = 0;
  Scan.prototype.match = function (...given) {
    work.total++;
    work.longest = Math.max(work.longest, ++stretch);
    return match.apply(this, given);
  };
  // With no time to go by, a check pauses wherever it can.
  vi.spyOn(performance, "now").mockReturnValue(Number.NaN);
  let turn = setImmediate(function next() {
    stretch = 0;
    turn = setImmediate(next);
  });
  const { result } = await checkReply({ ...NOW, draft }, { library, reader }).finally(() =>
    clearImmediate(turn),
  );
  expect(result.verdict).not.toBe("ALLOW");
  expect(result.reader.limited).toBeUndefined();
  return work;
}

it.each([
  ["the built-in reader", false],
  ["a model", true],
])("with %s, a check's work grows with length alone, and is done in short turns", async (_, hasModel) => {
  const [short, long] = [await workOf(40, hasModel), await workOf(120, hasModel)];
  expect(long.total).toBeLessThan(short.total * 3.5);
  expect(long.longest).toBeLessThan(long.total / 2);
});

it("does not compare every link of a reply with every link of the customer's", async () => {
  const decoding = vi.spyOn(globalThis, "decodeURI");
  async function addressesRead(count) {
    const links = (host) => Array.from({ length: count }, (_, at) => `https://${host}/${at}`).join(" ");
    const texts = { draft: links("a.example"), customer: links("b.example") };
    decoding.mockClear();
    await checkReply({ ...NOW, ...texts }, { library, reader: makeReader(undefined) });
    return decoding.mock.calls.length;
  }
  expect(await addressesRead(90)).toBeLessThan((await addressesRead(30)) * 3.5);
});
