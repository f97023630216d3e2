import { describe, expect, test } from "vitest";
import { checkReply } from "../../src/workflows/check/check.js";
import { libraryOf, NOW, reading, withModel } from "./fixture.js";

const { model, deps } = await withModel({});

const DOCS = {
  "billing/02-invoices.md":
    "# Invoices\n\nSee [status](https://status.uptime.example/), [our blog](/blog/news) and [tax](../tax/rates.md).",
  "billing/index.md": "# Billing\n\nAll about paying.",
  "move.md":
    "---\nslug: moving-house\nredirect_from:\n  - /help/relocation/\n---\n# Moving\n\nTell us when you move.",
  "secret-deals.md": "---\naudience: sales\n---\n# Secret deals\n\nSee https://deals.example.net/list.",
};

async function check(link, { docs = DOCS, docsUrl = "https://www.bikeshed.com/help/", ...input } = {}) {
  model.answerWith(reading("chat"));
  const library = Object.assign(libraryOf(docs), { docsUrl: docsUrl || undefined });
  return (await checkReply({ ...NOW, draft: `More at ${link}.`, ...input }, { ...deps(), library })).result;
}

test.each([
  "https://bikeshed.com/help/billing/invoices",
  "bikeshed.com/help/Billing/Invoices.html?from=mail#vat",
  "https://www.bikeshed.com/help/billing/",
  "https://www.bikeshed.com/help",
  "https://www.bikeshed.com/help/moving-house",
  "https://www.bikeshed.com/help/relocation",
  "https://www.bikeshed.com/help/tax/rates",
  "https://www.bikeshed.com/blog/news",
  "https://status.uptime.example",
])("%s passes", async (link) => {
  expect(await check(link)).toMatchObject({ verdict: "ALLOW", notices: [] });
});

test("a page that the help centre lacks is named, with the nearest, and is not swapped", async () => {
  const link = "https://www.bikeshed.com/help/download-invoices";
  const result = await check(link);
  expect(result).toMatchObject({
    verdict: "CAUTION",
    reason: "DEAD_LINK",
    suggestion: null,
    claims: [
      {
        text: link,
        nearestPage: { title: "Invoices", url: "https://www.bikeshed.com/help/billing/invoices" },
      },
    ],
  });
});

test.each([
  "https://bikeshedd.com/help",
  "https://bikeshed.co/help",
  "https://bikeshed.com.pay.example.org/",
  "https://bikeshed-login.com",
])("%s is a look-alike", async (link) => {
  expect(await check(link)).toMatchObject({
    reason: "DEAD_LINK",
    headline: expect.stringContaining("looks like bikeshed.com"),
  });
});

test.each([
  "https://maps.example.org/route",
  "https://app.bikeshed.com/login",
  "https://www.bikeshed.com/helpers",
])("%s is named as not checked, and changes no verdict", async (link) => {
  expect(await check(link)).toMatchObject({ verdict: "ALLOW", notices: [expect.stringContaining(link)] });
});

test("the customer's own link and domain pass", async () => {
  const customer = "My shop is https://bikeshop.com/cart.";
  for (const link of ["https://bikeshop.com/cart", "bikeshop.com"]) {
    expect(await check(link, { customer })).toMatchObject({ verdict: "ALLOW", notices: [] });
  }
});

test("a restricted page exists only for its audience, and is never offered", async () => {
  const link = "https://www.bikeshed.com/help/secret-deals";
  const hidden = await check(link);
  expect([hidden.reason, hidden.claims[0].nearestPage]).toEqual(["DEAD_LINK", undefined]);
  expect((await check(link, { audience: ["sales"] })).verdict).toBe("ALLOW");
  expect((await check(`${link}s`, { audience: ["sales"] })).claims[0].nearestPage).toBeUndefined();
});

describe("with no setting, the address is the one that the docs' urls share", () => {
  const page = (name) => `---\nurl: https://help.example.com/hc/articles/${name}\n---\n# ${name}\n\nText.`;
  const options = { docs: { "a.md": page("120001-Fees"), "b.md": page("120002-Hours") }, docsUrl: "" };

  test.each([
    ["articles/120001", "ALLOW"],
    ["articles/120009-Fees", "CAUTION"],
    ["requests/new", "ALLOW"],
  ])("%s", async (path, verdict) => {
    expect((await check(`https://help.example.com/hc/${path}`, options)).verdict).toBe(verdict);
  });
});
