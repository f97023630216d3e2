import fc from "fast-check";
import { expect, test } from "vitest";
import { claims, judgeReading, readingOf, says } from "./build.js";

const SEEDED = { seed: 20310314, numRuns: 1500 };
const PATHS = ["A", "B", "C", "D"];

const written = fc.constantFrom("1 day", "4 day", "4 business_day", "2..6 day", "yes", "no");
const often = (usual, ...rare) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, fc.constantFrom(...rare));
const condition = fc.record({
  kind: fc.constantFrom("scope", "requirement"),
  fact: fc.constantFrom("plan", "region"),
  needs: fc.constantFrom("x", "y"),
  state: fc.constantFrom("met", "notMet", "unknown"),
});
const docs = fc.array(
  often({}, { kind: "macro" }, { kind: "slack" }, { verified: false }, { outdated: true }),
  { minLength: 4, maxLength: 4 },
);
const statement = (metas) =>
  fc
    .record({
      index: fc.nat(3),
      value: written,
      start: fc.nat(50),
      conditions: fc.array(condition, { maxLength: 2 }),
      supersedes: fc.subarray(PATHS, { maxLength: 2 }),
      status: often("current", "proposed", "deprecated"),
      effective: often(undefined, "2030-01-01", "2031-01-01", "2040-01-01"),
      discretionary: often(false, true),
    })
    .map(({ index, value, ...more }) => says(PATHS[index], value, { doc: metas[index], ...more }));
const reading = docs.chain((metas) => {
  const place = ({ citation }) => `${citation.path} ${citation.start}`;
  const manner = fc.record({
    hedged: often(false, true),
    stance: fc.constantFrom("rule", "grants", "refuses", "done"),
  });
  const claim = fc.tuple(
    fc.option(written),
    fc.uniqueArray(statement(metas), { maxLength: 4, selector: place }),
    manner,
  );
  return fc
    .array(claim, { minLength: 1, maxLength: 3 })
    .map((list) => readingOf(list.map((args) => claims(...args))));
});

test("the order of the docs never changes a verdict, or anything else", () => {
  const property = fc.property(reading, fc.infiniteStream(fc.nat()), (one, keys) => {
    const shuffle = (list) =>
      list
        .map((item) => [keys.next().value, item])
        .sort(([a], [b]) => a - b)
        .map(([, item]) => item);
    const shuffled = one.claims.map((claim) => ({ ...claim, statements: shuffle(claim.statements) }));
    expect(judgeReading({ ...one, claims: shuffled })).toEqual(judgeReading(one));
  });
  fc.assert(property, SEEDED);
});

test("deleting a claim from a reading never gives Good to send", () => {
  const property = fc.property(reading, fc.nat(), (one, pick) => {
    const fewer = one.claims.toSpliced(pick % one.claims.length, 1);
    expect(judgeReading({ ...one, claims: fewer }).verdict).not.toBe("ALLOW");
  });
  fc.assert(property, SEEDED);
});

test("a pass or a Hold always has a quote that governs, from a doc in force", () => {
  const property = fc.property(reading, (one) => {
    for (const { verdict, governing, headline } of judgeReading(one).claims) {
      expect(headline).not.toContain("undefined");
      if (verdict === "ALLOW" || verdict === "HOLD") expect(["policy", "macro"]).toContain(governing?.kind);
    }
  });
  fc.assert(property, SEEDED);
});
