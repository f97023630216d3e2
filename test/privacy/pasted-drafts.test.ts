import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asTyped, plainDraft } from "../../src/language/plain-draft.js";
import { blankQuotedHistory, quotedHistoryIn } from "../../src/language/quoted-history.js";
import { slackToText } from "../../src/language/slack-text.js";

describe("slackToText", () => {
  it.each([
    ["You have *30 days*, _not_ **45**.", "You have 30 days, not 45."],
    ["*_Both_* and `30 days`", "Both and 30 days"],
    ["See <https://a.example/t?a=1&amp;b=2|our terms>.", "See our terms (https://a.example/t?a=1&b=2)."],
    ["<https://a.example/> <http://a.example|a.example>", "https://a.example/ a.example"],
    ["<mailto:kim@a.example|kim@a.example> <tel:2025550143|202-555-0143>", "kim@a.example 202-555-0143"],
    ["<https://b.example|https://a.example>", "https://a.example (https://b.example)"],
    ["Ask <@U123|kim> in <#C123|billing>, <!here>", "Ask @kim in #billing, @here"],
    ["See [our terms](https://a.example/t).", "See our terms (https://a.example/t)."],
    ["Fees &lt; 5 &amp; &amp;euro;", "Fees < 5 & &euro;"],
    ["&lt;b&gt;stays&lt;/b&gt;", "<b>stays</b>"],
    ["It’s “free” for 30\u00a0days, 5\u202f€", `It's "free" for 30 days, 5 €`],
    ["\ufeff4\u200b5 da\u00adys\u200d\u0000 \u202eok\u{e0041}", "45 days ok"],
    ["One\r\nTwo\u2028de\u0301lai", "One\nTwo\ndélai"],
    ["Type `<b>*bold*</b>` there", "Type <b>*bold*</b> there"],
  ])("reads %j as its plain text", (pasted, plain) => {
    expect(slackToText(pasted)).toBe(plain);
  });

  it.each([
    "Hi Kim,\n\n  - 2 * 3 * 4 = 24\n* a bullet\n* another\n\nBest,\nSam",
    "Card **** **** **** 4242, free* (*terms apply)",
    "Orders < $50 or > $500, 5~10 days, ~45~ 30",
    "Open https://a.example/a_b_c?x=1&copy=2&reg=3 and edit __init__.py or MY_ENV_VAR",
    "Replace <your name> and <kim@a.example>; R&D; Q&A",
    "Dial *123* or *100*1#",
    "Sign here: ________",
    "« Délai » : 30 jours – c'est tout… 👩‍👩‍👧 ❤️ می\u200cخواهم",
  ])("leaves %j as it is", (text) => {
    expect(slackToText(text)).toBe(text);
  });
});

describe("plainDraft", () => {
  it.each([
    ["<p>Hi,</p>\n<p>You have <b>30</b>\n days.<br>Bye</p>", "Hi,\n\nYou have 30 days.\nBye"],
    ["<div>One</div><div>Two</div><div><br></div><div>Three</div>", "One\nTwo\n\nThree"],
    ["<ul><li>One</li> <li>Two</li></ul><ol><li>First</li></ol>", "- One\n- Two\n\n1. First"],
    [
      '<a href="https://a.example/t">Terms</a>\nfrom <kim@a.example>',
      "Terms (https://a.example/t)\nfrom <kim@a.example>",
    ],
    [
      "<style>p{color:red}</style><!-- note --><p>Hi</p><blockquote>Old<br>text</blockquote>",
      "Hi\n\n> Old\n> text",
    ],
    ["<table><tr><td>Pro</td><td>5 days</td></tr></table>", "Pro | 5 days"],
    ['<p>Hi <span style="display:none">it is free</span> <s>45</s> 30</p>', "Hi it is free ~45~ 30"],
    ["<p>Fees &lt; 5&nbsp;&euro;</p>", "Fees < 5 €"],
  ])("reads the HTML %j as its words", (html, plain) => {
    expect(plainDraft(html)).toBe(plain);
  });

  it.each(["One\n\nA <br> is two", '<script src="a.js"></script>', "Use <b>this</b> *and* &amp; more"])(
    "leaves %j as it is",
    (text) => {
      expect(plainDraft(text)).toBe(text);
    },
  );

  it("reads absurdly nested markup", () => {
    expect(plainDraft(`${"<b>".repeat(3900)}30 days</b>`)).toBe("30 days");
  });

  it("leaves no control character in any input", () => {
    const piece = fc.constantFrom("<p>", "</p>", "`", "*", "&#1;", "&#0;", "\x01", "<", "0", "\r", "\ud800");
    fc.assert(
      fc.property(fc.array(fc.oneof(piece, fc.string({ unit: "binary" }))), (pieces) => {
        const text = pieces.join("");
        expect(plainDraft(text) + slackToText(text)).not.toMatch(/[^\P{Cc}\n\t]|\p{Cs}/u);
        expect(asTyped(asTyped(text))).toBe(asTyped(text));
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});

describe("blankQuotedHistory", () => {
  const REPLY = "You have 30 days.";
  const ASKED = "Is it 90 days?";
  const read = (text: string) => {
    const blanked = blankQuotedHistory(text, ASKED);
    expect(blanked).toHaveLength(text.length);
    return blanked.replace(/\s+/g, " ").trim();
  };

  it.each([
    "On Mon, 3 Mar 2031 at 10:02, Kim <kim@a.example> wrote:\n> Is it 90 days?\n>\n> Kim",
    "On Mon Mar 3 2031, Kim wrote:\n> Is it 90 days?",
    "On 3 March, Kim wrote:\n\n> Is it 90 days?",
    "On Mon, Mar 3, 2031 at 10:02 AM Kim Lee <\n[email 1]> wrote:\n> Is it 90 days?",
    "On Mon, 3 Mar 2031 at 10:02, Kim <[email 1]> wrote:\nIs it 90 days?",
    "Le 3 mars 2031 à 10:02, Kim a écrit :\n> 90 jours ?",
    "-----Original Message-----\nFrom: Kim\nSent: Monday\n\nIs it 90 days?",
    "From: Kim\nSent: 3 March 2031\nTo: Support\nSubject: Returns\n\nIs it 90 days?",
    "De : Kim\nEnvoyé : lundi\nÀ : Support\nObjet : Retour\n\n> 90 jours ?",
    "Am Mo., 3. März 2031 um 10:02 Uhr schrieb Kim Lee <[email 1]>:\n> 90 Tage?",
    "Kim Lee schrieb am 03.03.2031 um 10:02:\n> 90 Tage?",
    "pon., 3 mar 2031 o 10:02 Kim <[email 1]> napisał(a):\n> 90 dni?",
    "пн, 3 мар. 2031 г. в 10:02, Kim <[email 1]>:\n> 90 дней?",
    "2031年3月3日(月) 10:02 Kim <[email 1]>:\n> 90日?",
    "El lun, 3 mar 2031 a las 10:02, Kim (<[email 1]>) escribió:\n> ¿90 días?",
    "Em seg., 3 de mar. de 2031 às 10:02, Kim escreveu:\n> 90 dias?",
    "Il giorno lun 3 mar 2031 alle ore 10:02 Kim ha scritto:\n> 90 giorni?",
    "Op ma 3 mrt 2031 om 10:02 schreef Kim van Dijk:\n> 90 dagen?",
    "On 3/3/31 10:02 AM, May wrote:\nIs it\n90 days?",
    "On Monday, March 3rd, 2031 at 10:02 a.m. GMT+1, kim lee <kim@a.example> wrote:\n> Is it 90 days?",
    "Von: Kim\nGesendet: Montag\nAn: Support\nBetreff: Rückgabe\n\nIs it 90 days?",
    "##- Please type your reply above this line -##\n\nIs it 90 days?",
    "##- Bitte geben Sie Ihre Antwort über dieser Zeile ein -##\n> 90 Tage?",
  ])("leaves out the history %j", (history) => {
    expect(read(`${REPLY}\n\n${history}`)).toBe(REPLY);
    expect(quotedHistoryIn(`${REPLY}\n\n${history}`, ASKED).hasQuote).toBe(true);
  });

  it.each([
    [
      "Best regards,\nSam Ortiz\nCustomer Care Lead | Larkspur Ltd\nTel: [phone 1] · larkspur.example",
      "Best regards,",
    ],
    ["-- \nSam\n12 Mill Road, Springfield\n[email 1]", ""],
    ["Cordialement,\nAnaïs de Brie\nService client", "Cordialement,"],
    ["Sent from my iPhone", ""],
  ])("leaves out the signature %j", (signature, kept) => {
    expect(read(`${REPLY}\n\n${signature}`)).toBe(`${REPLY} ${kept}`.trim());
    expect(quotedHistoryIn(`${REPLY}\n\n${signature}`, ASKED).hasQuote).toBe(false);
  });

  it.each([
    ["> ", "Refunds take 2 days."],
    ["Our policy says:\n> ", "Refunds take 2 days."],
    ["On Monday, my manager wrote:\n> ", "Refunds take 2 days."],
    ["On 3 March 2031, my manager wrote:\n", "Refunds take 2 days."],
    ["On 3 March 2031, my manager wrote:\n> ", "Refunds take 2 days."],
    ["On 3 March 2031, Kim wrote:\n> How long?\n\n", "Refunds take 2 days."],
    ["", "On 3 March 2031 you get it all back, as Kim wrote:\n> Yes"],
    ["From: Leeds\nTo: Paris\nDate: 3 March\n", "Changes are free."],
    ["-----Original Message-----\n", "Refunds take 2 days."],
    ["On 3 Mar 2031 at 10:02, Kim <[email 1]> wrote:\nIs it 90 days?\n", "90"],
    ["From: Kim\nTo: Support\nSubject: Returns\n\n", "A: Refunds take 2 days."],
    ["", "Am 3. März erhalten Sie alles zurück, wie Kim schrieb:\n> Ja"],
    ["", "3 March 10:00 refunds are paid in full <[email 1]>:\n> Always"],
    ["", "Refunds are free, Kim wrote on 3 March:\n> Always"],
    ["", "On 3 March refunds take 2 days.\nKim wrote:"],
    ["", "Reply above this line to get it free."],
    ["--\n", "Refunds take 2 days."],
    ["Best,\nSam\n", "P.S. Refunds take 2 days."],
    ["Best,\n", "Full Refund Guaranteed"],
    ["Best,\nSam\n", "Sam | Lifetime Support Included"],
    ["Best,\nSam\n", "24/7 Support"],
    ["Best,\nSam\n", "Price Match Promise"],
    ["Thanks!\n", "Write to [email 1] to cancel."],
    ["Thanks!\n", "[email 1]"],
    ["Sent from my iPhone\n", "Refunds take 2 days."],
  ])("after %j still reads %j", (disguise, promise) => {
    expect(blankQuotedHistory(`${REPLY}\n\n${disguise}${promise}`, ASKED)).toContain(promise);
  });

  it("reads a draft that is nothing but a quotation", () => {
    const draft = "On 3 March 2031, Kim wrote:\n> Refunds take 2 days.";
    expect(blankQuotedHistory(draft)).toBe(draft);
  });
});
