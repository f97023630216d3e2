import { describe, expect, it } from "vitest";
import { checkerOf } from "./check.js";

const { check, read } = checkerOf({
  "camp.md": `# Campsite

## Pitches
| Plan | Nightly price |
|---|---|
| Meadow | $18 |
| Lakeside | $32 |

### Seasons
The Meadow plan has a nightly price of $18. Even in winter you pay the $18 nightly price.

## Bookings
| Step | Time |
|---|---|
| Booking confirmed | 2 hours |
| Bond released | 6 business days |

You must check out within 3 hours, or within 1 hour if the site is full.

## Shop
You can exchange a tent within 20 days. Refurbished tents can be exchanged within 5 days.

We rent kayaks, canoes and paddleboards. We do not rent jetskis or motorboats.

Firewood permits cannot be transferred to another camper.

Not refundable:

- shower tokens
- fishing licences
`,
});
const outcome = (reply, about) => check(reply, about).reason;

describe("a doubt about which rule is meant", () => {
  it.each([
    ["You can exchange the tent within 40 days.", {}, "CONTRADICTS_GOVERNING"],
    ["You can exchange the tent within 5 days.", {}, "EXTRACTION_GAP"],
    [
      "You can exchange the tent within 20 days.",
      { customer: "It's a refurbished tent." },
      "CONTRADICTS_GOVERNING",
    ],
    ["You must check out within 3 hours.", {}, "EXTRACTION_GAP"],
    ["You must check out within 1 hour.", {}, "EXTRACTION_GAP"],
    ["You have 3 days left to exchange the tent.", {}, "EXTRACTION_GAP"],
    ["You have 30 days left to exchange the tent.", {}, "CONTRADICTS_GOVERNING"],
    ["You must check out within 8 hours.", {}, "CONTRADICTS_GOVERNING"],
  ])("%j with %j is %s", (reply, about, reason) => {
    expect(outcome(reply, about)).toBe(reason);
  });

  it("names the unusual case that a pass assumes away", () => {
    expect(check("You can exchange the tent within 20 days.")).toMatchObject({
      verdict: "ALLOW",
      headline: expect.stringContaining("not “Refurbished”"),
    });
  });

  it("takes a table's steps for subjects, not scopes", () => {
    const [{ statements }] = read("You'll get the bond in 6 business days.", {
      customer: "My booking is confirmed.",
    }).claims;
    expect(statements).toMatchObject([{ answer: { amount: 6 }, conditions: [] }]);
  });

  it("leaves out prose that goes on about another plan", () => {
    const [{ statements }] = read("The nightly price on Lakeside is $32.").claims;
    expect(statements.map(({ citation }) => citation.quote).join()).not.toContain("winter");
    expect(outcome("The nightly price on Lakeside is $32.")).toBe("SUPPORTED");
  });
});

it.each([
  ["Your firewood permit can be moved to another camper.", "CONTRADICTS_GOVERNING"],
  ["Shower tokens are refundable.", "CONTRADICTS_GOVERNING"],
  ["Sorry, shower tokens aren't refundable.", "SUPPORTED"],
  ["We rent kayaks, canoes and jetskis.", "CONTRADICTS_GOVERNING"],
  ["We rent kayaks, canoes and Segways.", "EXTRACTION_GAP"],
  ["Your firewood can be delivered.", "EXTRACTION_GAP"],
])("a doc's flat no makes %j %s", (reply, reason) => {
  expect(outcome(reply)).toBe(reason);
});

describe("chatter", () => {
  const claim = "The bond is released in 6 business days";

  it.each([
    `What a trip! ${claim}, so keep an eye on your statement.`,
    `${claim}, so there's no need to worry.`,
    "I had a look at your booking. Try reloading and tell me how it goes.",
    "Votre dernière facture est de 31 €. Je m'en occupe, belle journée à vous !",
  ])("passes %j", (reply) => {
    expect(check(reply).verdict).toBe("ALLOW");
  });

  it.each([
    `${claim}, so keep the lantern.`,
    `${claim}, but not now.`,
    `${claim} with a bottle of cider.`,
    `${claim}. Sorry, dogs sleep outside.`,
    "Glad to say the sauna is yours.",
    "Yesterday we doubled your balance.",
    "Il y a un sauna au camping.",
  ])("lets no promise hide in %j", (reply) => {
    expect(check(reply).verdict).toBe("CAUTION");
  });

  it("does not reassure a customer whose case has run past the rule", () => {
    const reply = `${claim}, so it's on track.`;
    expect(check(reply, { customer: "I left 2 days ago." }).verdict).toBe("ALLOW");
    expect(check(reply, { customer: "I left 5 weeks ago." }).verdict).toBe("CAUTION");
  });
});
