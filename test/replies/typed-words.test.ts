import { describe, expect, it } from "vitest";
import { parseCommand, parseFacts } from "../../handlers/replies/typed-words.js";

const TICKET = "https://desk.example.com/tickets/7";

describe("a command", () => {
  it.each([
    ["Hello x=1", { text: "Hello x=1", facts: {} }],
    ['plan=Pro region="North America" Hi', { text: "Hi", facts: { plan: "Pro", region: "North America" } }],
    [
      "region=“North America” tier='Gold plus' It's fine",
      { text: "It's fine", facts: { region: "North America", tier: "Gold plus" } },
    ],
    [
      '"order total"=4,95€ délai=3, Bonjour',
      { text: "Bonjour", facts: { "order total": "4,95€", délai: "3" } },
    ],
    ["team=R&amp;D\nHi", { text: "Hi", facts: { team: "R&D" } }],
    ['plan="Pro plus Hi there', { text: 'plan="Pro plus Hi there', facts: {} }],
    ["https://example.com/a?b=1 has it", { text: "https://example.com/a?b=1 has it", facts: {} }],
    [`<${TICKET}|#7> plan=Pro Hi`, { text: "Hi", ticket: TICKET, facts: { plan: "Pro" } }],
    [`plan=Pro ${TICKET} Hi`, { text: "Hi", ticket: TICKET, facts: { plan: "Pro" } }],
    ["?plan=Pro How long?", { text: "How long?", isQuestion: true, facts: { plan: "Pro" } }],
  ])("reads %j", (typed, expected) => {
    expect(parseCommand(typed, (link) => link === TICKET)).toEqual({ isQuestion: false, ...expected });
  });
});

describe("the form's facts", () => {
  it("are read in their usual spellings", () => {
    expect(parseFacts("plan: Pro plus\n\n order date = 2031-05-02 \na=1, b=2\nopens: 09:00")).toEqual({
      facts: { plan: "Pro plus", "order date": "2031-05-02", a: "1", b: "2", opens: "09:00" },
    });
  });

  it("name the line that is no fact", () => {
    expect(parseFacts("plan: Pro\nvery upset")).toEqual({ badLine: "very upset" });
  });
});
