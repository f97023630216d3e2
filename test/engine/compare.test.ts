import { expect, test } from "vitest";
import { compare } from "../../src/engine/compare.js";
import { settleCondition } from "../../src/engine/conditions.js";
import { AT, answer, requirement } from "./build.js";

test.each([
  ["48 hour", "2 day", "same"],
  ["2 week", "14 day", "same"],
  ["1 year", "365 day", "same"],
  ["12 month", "1 year", "same"],
  ["1 month", "30 day", "maybe"],
  ["2 month", "30 day", "differs"],
  ["<= 1 day", "<= 4 day", "differs"],
  ["30 day", "<= 30 day", "same"],
  [">= 30 day", "<= 30 day", "differs"],
  ["4 day", "4 business_day", "maybe"],
  ["1 week", "5 business_day", "maybe"],
  ["2 day", "4 business_day", "differs"],
  ["10 day", "10 business_day", "differs"],
  ["30 day", "10 business_day", "differs"],
  ["0 second", "1 business_day", "differs"],
  ["0 second", "0 day", "maybe"],
  ["0 day", "0 business_day", "same"],
  ["6 day", "5..7 day", "maybe"],
  ["<= 7 day", "5..7 day", "same"],
  ["<= 5 day", "5..7 day", "maybe"],
  ["8 day", "5..7 day", "differs"],
  ["5..7 day", "5..7 day", "same"],
  ["5..7 day", "5..7 business_day", "maybe"],
  ["3..5 day", "5..7 day", "differs"],
  ["10 USD", "10 EUR", "differs"],
  ["10 USD", "10 %", "differs"],
  ["0 USD", "0 EUR", "same"],
  ["10 USD /month", "10 USD /year", "differs"],
  ["10 USD /month", "120 USD /year", "maybe"],
  ["10 USD /month", "10 USD /month /user", "maybe"],
  ["1024 MB", "1 GB", "same"],
  ["1000 MB", "1 GB", "same"],
  ["2 kg", "2 GB", "differs"],
  ["yes", "no", "differs"],
  ["5 USD", "no", "differs"],
  ["5 USD", "yes", "maybe"],
  ["some: Card", "only: card; cheque", "same"],
  ["only: card", "only: card; cheque", "differs"],
  ["some: card; cash", "only: card; cheque", "differs"],
  ["some: cash", "some: card", "maybe"],
  ["time 09:00 PT", "time 12:00 ET", "same"],
  ["time 09:00 PT", "time 09:00 ET", "differs"],
  ["time 17:00", "time 09:00..17:00", "same"],
  ["time 20:00", "time 09:00..17:00", "differs"],
  ["time 09:00..18:00", "time 09:00..17:00", "differs"],
  ["date 05-02", "date 2031-05-02", "same"],
  ["date 2030-05-02", "date 2031-05-02", "differs"],
  ["contact Help@Example.com", "contact mailto:help@example.com", "same"],
  ["contact [email 1]", "contact help@example.com", "differs"],
  ["contact +33 1 99 00 12 34", "contact 01.99.00.12.34", "same"],
  ["contact example.com/help", "contact https://www.example.com/help/", "same"],
  ["contact 0199001234", "contact help@example.com", "maybe"],
])("%s against %s is %s", (given, docs, match) => {
  expect(compare(answer(given), answer(docs))).toBe(match);
});

test.each([
  ["<= 30 day", "47 day", "notMet"],
  ["<= 30 day", "30 day", "met"],
  ["< 30 day", "30 day", "notMet"],
  ["> 50 USD", "50 USD", "notMet"],
  [">= 50 USD", "50 USD", "met"],
  ["<= 30 day", "1 month", "unknown"],
  ["10..20 kg", "21 kg", "notMet"],
  ["10..20 kg", "20 kg", "met"],
  ["<= 30 day", "date 2031-02-12", "met"],
  ["<= 30 day", "date 2031-02-11", "notMet"],
  ["<= 90 day", "date 12-20", "met"],
  ["<= 1 month", "date 2031-02-14", "met"],
  ["<= 1 month", "date 2031-02-13", "notMet"],
  ["<= 5 business_day", "date 2031-03-07", "met"],
  ["<= 5 business_day", "date 2031-03-06", "notMet"],
  [">= 2 day", "date 2031-03-15", "notMet"],
])("a limit of %s with %s is %s, whatever the reader thought", (limit, actual, state) => {
  for (const guess of ["met", "notMet", "unknown"]) {
    const condition = requirement("x", "y", guess, { limit: answer(limit), actual: answer(actual) });
    expect(settleCondition(condition, AT).state).toBe(state);
  }
});
