import fc from "fast-check";
import { expect, test } from "vitest";
import { auditMessage } from "../../blocks/fixes/audit.js";
import { beforeAndAfter } from "../../blocks/fixes/before-after.js";
import { fixCard } from "../../blocks/fixes/fix-card.js";
import { MAX_INPUT, sizeOf } from "../../blocks/text.js";

const SLACK_REFUSES = 13_000;
const long = (length) => '<!channel>"&'.repeat(length).slice(0, length);
const statement = {
  path: "a.md",
  title: long(500),
  url: `https://example.com/${"a".repeat(900)}`,
  line: 1,
  start: 0,
  quote: long(1500),
  answer: long(200),
  value: { kind: "contact", text: "x", address: "x" },
  answerSpan: null,
  scope: ["plan: Casey's own"],
};

test.each(["choosing", "proposed", "toPaste", "applied", "stale"])(
  "the longest %s card fits, pings nobody and shows nothing of a case",
  (state) => {
    const change = {
      path: "a.md",
      before: statement.quote,
      after: "x".repeat(MAX_INPUT),
      why: long(2000),
      wrong: statement,
      right: statement,
    };
    const fix = {
      id: "1",
      revision: 1,
      state,
      misled: 2,
      rehearsed: 2,
      steps: [],
      names: {},
      around: [long(5000), long(5000)],
      owners: [long(300)],
    };
    const { blocks } = fixCard({
      ...fix,
      change: state === "choosing" ? null : change,
      sides: Array(9).fill(statement),
    });
    expect(sizeOf(blocks)).toBeLessThan(SLACK_REFUSES);
    expect(JSON.stringify(blocks)).not.toMatch(/"mrkdwn","text":"(?:[^"\\]|\\.)*<!channel|Casey/);
  },
);

test("the longest page of an audit fits", () => {
  const side = { ...statement, url: statement.url.slice(0, 300) };
  const report = { id: "1", docs: 9, limited: 1, contradictions: Array(9).fill({ sides: [side, side] }) };
  expect(sizeOf(auditMessage(report, false).blocks)).toBeLessThan(SLACK_REFUSES);
});

test("before and after show both texts exactly", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "10", " ", "\n", "💡", "."), maxLength: 12 });
  const shown = (before, after) =>
    beforeAndAfter(before, after).map((runs) => runs.map((run) => run.text).join(""));
  fc.assert(
    fc.property(text, text, (before, after) => void expect(shown(before, after)).toEqual([before, after])),
    { seed: 3 },
  );
});
