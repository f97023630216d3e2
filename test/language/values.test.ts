import { describe, expect, it } from "vitest";
import { findValues } from "../../src/language/values.js";

function brief({ answer }) {
  if (answer.kind !== "quantity") {
    const { kind, text: _, ...rest } = answer;
    return `${kind} ${Object.values(rest).join(" ")}`;
  }
  const amount = answer.upTo === undefined ? answer.amount : `${answer.amount}-${answer.upTo}`;
  const bound = ["exact", "range"].includes(answer.bound) ? "" : `${answer.bound} `;
  return `${bound}${amount} ${answer.unit || answer.dimension}${answer.per ? ` per ${answer.per}` : ""}`;
}

const read = (text, language) => findValues(text, language).map(brief).join("; ");

describe("English", () => {
  it.each([
    ["within 4 working days", "atMost 4 businessDay"],
    ["a 30-day window", "30 day"],
    ["48h", "48 hour"],
    ["no more than twenty-four hours", "atMost 24 hour"],
    ["less than a week", "under 1 week"],
    ["one hundred and eighty calendar days", "180 day"],
    ["thirty (30) days", "30 day"],
    ["a couple of days", "2 day"],
    ["a day or two", "1-2 day"],
    ["a fortnight", "2 week"],
    ["half an hour", "0.5 hour"],
    ["1 hour 30 minutes", "90 minute"],
    ["5~10 business days", "5-10 businessDay"],
    ["between two and three weeks", "2-3 week"],
    ["changed from 5 to 10 days", "10 day"],
    ["spread over 3 months", "3 month"],
    ["the same business day", "0 businessDay"],
    ["next-day", "1 day"],
    ["immediately", "0 second"],
    ["$10k", "10000 USD"],
    ["$1,250.50", "1250.5 USD"],
    ["$20 CAD", "20 CAD"],
    ["£5-10", "5-10 GBP"],
    ["$50 or more", "atLeast 50 USD"],
    ["$0.15 per GB per month", "0.15 USD per gb/month"],
    ["$8/user/mo", "8 USD per month/user"],
    ["7 cents a minute", "0.07 money per minute"],
    ["Postage is free over €40", "0 money; over 40 EUR"],
    ["99.95%", "99.95 %"],
    ["up to 20 active seats", "atMost 20 seat"],
    ["twice a year", "2 time per year"],
    ["Seats: 6 | Space: 0.5 GB", "6 count; 0.5 GB"],
    ["23kg max", "atMost 23 kg"],
    ["from 9am to 5:30 p.m. Eastern", "time 540 1050 ET"],
    ["1-5pm PT", "time 780 1020 PT"],
    ["by noon", "time 720"],
    ["on 27 Oct 2026 and March 3rd", "date 2026 10 27; date 3 3"],
    ["2027-02-14", "date 2027 2 14"],
    ["write to a.b@shop.example.", "contact a.b@shop.example"],
    [
      "see https://shop.example/help?x=1, or call +44 20 7946 0958",
      "contact https://shop.example/help?x=1; contact +44 20 7946 0958",
    ],
    ["[email 1] or [phone 2]", "contact [email 1]; contact [phone 2]"],
  ])("reads %j", (text, expected) => {
    expect(read(text, "en")).toBe(expected);
  });

  it.each([
    "a few days",
    "a few hundred dollars",
    "order #55120, ticket AB-1234 and version 2.4.1",
    "the card ending 4242",
    "14 Mill Lane, since 2019",
    "on Acme 4 accounts",
    "24/7 support",
    "a second pair",
    "a month-to-month option",
    "feel free to use the Free plan",
    "for free accounts",
    "it is not free",
    "not immediately",
    "20 pounds",
    "thirty (31) days",
    "2 days to 1 week",
    "03/04/2027",
    "30 February",
    "$1.000",
    "a 5G phone",
  ])("is silent on %j", (text) => {
    expect(read(text, "en")).toBe("");
  });
});

describe("French", () => {
  it.each([
    ["trente (30) jours", "30 day"],
    ["dans un délai de quatorze jours", "atMost 14 day"],
    ["quatre-vingt-dix jours", "90 day"],
    ["soixante et onze euros", "71 EUR"],
    ["de deux à trois jours ouvrés", "2-3 businessDay"],
    ["sous 24/48h", "24-48 hour"],
    ["un an et demi", "1.5 year"],
    ["une demi-heure", "0.5 hour"],
    ["le jour même", "0 day"],
    ["4,95€", "4.95 EUR"],
    ["4€95", "4.95 EUR"],
    ["1\u202f000\u00a0€", "1000 EUR"],
    ["9,99 € TTC/mois", "9.99 EUR per month"],
    ["offerte", ""],
    ["La livraison est offerte dès 49 €", "0 money; atLeast 49 EUR"],
    ["le remboursement des 49 €", "49 EUR"],
    ["20 € par carte", "20 EUR"],
    ["moins de 2,5 kg", "under 2.5 kg"],
    ["6 séances", "6 seance"],
    ["80 Go", "80 GB"],
    ["3 articles maximum", "atMost 3 article"],
    ["de 9h à 18h30", "time 540 1110"],
    ["commandez avant 14h", "time 840"],
    ["jusqu'à 2h avant le départ", "atMost 2 hour"],
    ["le 1er janvier 2027, ou le 03/04/2027", "date 2027 1 1; date 2027 4 3"],
    ["au 01 23 45 67 89", "contact 01 23 45 67 89"],
    ["une fois le colis reçu", ""],
    ["passez une bonne journée", ""],
    ["commande n° 458 et 12 rue Haute", ""],
    ["1,000 €", ""],
  ])("reads %j", (text, expected) => {
    expect(read(text, "fr")).toBe(expected);
  });
});

it("marks a value with and without its bound and rate", () => {
  const text = "It costs up to $5 a month.";
  const [{ span, core, answer }] = findValues(text);

  expect(text.slice(span.start, span.end)).toBe("up to $5 a month");
  expect(text.slice(core.start, core.end)).toBe("$5");
  expect(answer.text).toBe("up to $5 a month");
});

it("reads bare words in whichever language has them", () => {
  expect(read("5 jours ouvrés")).toBe("5 businessDay");
  expect(read("4,95€")).toBe("4.95 EUR");
});

it("reads only money, percentages and contacts in another language", () => {
  expect(read("Tiene 30 días para el pedido y cuesta 50 €")).toBe("50 EUR");
});
