import { readdirSync, readFileSync } from "node:fs";
import { getTableColumns, getTableName } from "drizzle-orm";
import { describe, expect, it } from "vitest";
import { docs } from "../../db/schema/docs.js";
import * as fixTables from "../../db/schema/fixes.js";
import { approvals, checks, citations } from "../../db/schema/replies.js";
import { decodeStored } from "../../db/stored-json.js";
import { readingSchema } from "../../src/engine/reading.js";

const FIXTURES = "test/fixtures/stored-data";
const TABLES = [checks, approvals, citations, fixTables.fixes, fixTables.audits, docs];

const span = { start: 0, end: 7 };
const period = {
  kind: "quantity",
  text: "1-2 days",
  dimension: "duration",
  unit: "day",
  bound: "range",
  amount: 1,
  upTo: 2,
  per: "order",
};
const statementOf = (answer: object) => ({
  citation: { ...span, path: "a.md", hash: "h", line: 1, quote: "| A | B |", columns: ["Plan"] },
  answer,
  answerSpan: span,
  status: "current",
  effective: "2026-01-01",
  supersedes: ["Old rules"],
  discretionary: false,
  conditions: [
    {
      kind: "scope",
      fact: "plan",
      needs: "Pro",
      state: "met",
      settledBy: { source: "facts", text: "Pro" },
      limit: period,
      actual: period,
    },
  ],
});
const statements = [
  period,
  { kind: "yesNo", text: "yes", yes: true },
  { kind: "options", text: "cash", options: ["cash"], whole: true },
  { kind: "time", text: "9-5 CET", minute: 540, untilMinute: 1020, zone: "CET" },
  { kind: "date", text: "1 May 2026", year: 2026, month: 5, day: 1 },
  { kind: "contact", text: "a@example.com", address: "a@example.com" },
].map(statementOf);

/** Every field that 0.1.0 could store. Users' histories hold these names, so never change them here. */
const READING = {
  parts: [{ ...span, text: "Ten days", kind: "claim", claims: 1 }],
  claims: [
    {
      part: 0,
      span,
      text: "Ten days",
      question: "How long?",
      answer: period,
      hedged: false,
      stance: "rule",
      deniedBy: { fact: "plan", value: "Free" },
      statements,
    },
  ],
  unanswered: [{ question: "When?", statements }],
  strays: ["5"],
  droppedClaims: ["soon"],
  unreadSources: ["b.md"],
};

const decode = (reading: object) => decodeStored("reading", readingSchema, JSON.stringify(reading));

describe("a stored reading", () => {
  it("keeps every field", () => {
    expect(decode(READING)).toEqual(READING);
  });

  it("opens with fields from a later version", () => {
    expect(decode({ ...READING, later: true })).toEqual(READING);
  });

  it("opens with a number that JSON could not hold", () => {
    const claims = [{ ...READING.claims[0], answer: { ...period, amount: Number.NaN } }];
    expect(decode({ ...READING, claims }).claims).toEqual(claims);
  });

  it("is refused by the name of a damaged field, without its words", () => {
    expect(() => decode({ ...READING, strays: "private words" })).toThrow(
      /^The stored reading is not in a form that this version can read \(strays\)\.$/,
    );
  });
});

describe.each(readdirSync(FIXTURES))("JSON stored by %s", (file) => {
  const entries = readFileSync(`${FIXTURES}/${file}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  it.each(TABLES.map((table) => [getTableName(table), table]))("loses nothing in %s", (name, table) => {
    const rows = entries.filter((entry) => entry.table === name).map(({ json }) => JSON.parse(json));
    const columns = Object.values(getTableColumns(table)).filter((one) => /^json/.test(one.getSQLType()));
    expect(rows.length * columns.length).toBeGreaterThan(0);
    for (const row of rows) {
      for (const column of columns.filter((one) => row[one.name])) {
        expect(column.mapFromDriverValue(row[column.name])).toEqual(row[column.name]);
      }
    }
  });
});
