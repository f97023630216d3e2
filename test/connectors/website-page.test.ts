import { expect, it } from "vitest";
import { readWebPage } from "../../src/connectors/website/page.js";

const read = (html: string) => readWebPage(html, new URL("https://help.example.com/docs/billing/fees"));
const words = (html: string) =>
  read(html)
    .html.replace(/<[^>]*>/g, " ")
    .trim()
    .split(/\s+/);

const links = '<a href="/a">FRAME</a> <a href="/b">FRAME</a>';
const cookies = '<div class="cookie-bar">FRAME <button>FRAME</button></div>';

it.each([
  ["main", `<header>FRAME</header><div>FRAME</div><main><h1>Fees</h1><p>Text</p>${cookies}</main>`],
  ["landmarks", `<header>FRAME</header><nav>FRAME</nav><h1>Fees</h1><p>Text</p><footer>FRAME</footer>`],
  ["classes", `<div id="header">FRAME</div><ul class="side-menu">${links}</ul><h1>Fees</h1>Text${cookies}`],
  [
    "a skip link and a vote",
    `<a class="skip-link" href="#a">FRAME</a><h1>Fees</h1>Text<div class="feedback">FRAME<button>FRAME</button><button>FRAME</button></div>`,
  ],
  [
    "a notice with no button",
    '<h1>Fees</h1>Text<div class="cookie-banner">FRAME <a href="#">FRAME</a></div>',
  ],
  ["a header that holds the title", `<header><nav>FRAME</nav><h1>Fees</h1></header><p>Text</p>`],
  ["links inside main", `<main><aside>${links}</aside><h1>Fees</h1>Text<footer>${links}</footer></main>`],
])("leaves out the frame of a page that marks it by %s", (_, body) => {
  expect(words(`<html><head><title>FRAME</title></head><body>${body}</body></html>`)).toEqual([
    "Fees",
    "Text",
  ]);
});

it.each([
  [
    "a callout",
    '<aside class="note"><p>Only on <a href="/a">Pro</a> and <a href="/b">Max</a> plans: KEPT</p></aside>',
  ],
  ["a section on feedback", '<section id="send-feedback">KEPT<button>Copy</button></section>'],
  ["small print", "<footer>KEPT</footer>"],
  [
    "a section on cookies",
    '<section id="cookie-consent"><h2>Cookies</h2>KEPT<button>Copy</button></section>',
  ],
  [
    "the labels of tabs",
    '<ul class="nav"><li><a role="tab" href="#a">KEPT</a><li><a role="tab" href="#b">B</a></ul>',
  ],
  ["a tab that is not showing", '<div role="tabpanel" hidden>KEPT</div>'],
])("keeps %s", (_, content) => {
  expect(words(`<main><h1>Fees</h1>${content}</main>`)).toContain("KEPT");
  expect(words(`<body><article><h1>Fees</h1>${content}</article></body>`)).toContain("KEPT");
});

it("makes links absolute, by the page's base if it has one", () => {
  const body = '<main><a href="../returns?a=1&amp;b=2">x</a><a href="#top">y</a></main>';
  expect(read(body).html).toBe(
    '<a href="https://help.example.com/docs/returns?a=1&amp;b=2">x</a><a href="#top">y</a>',
  );
  expect(read(`<base href="/v2/x/">${body}`).links.map(String)).toEqual([
    "https://help.example.com/v2/returns?a=1&b=2",
  ]);
});

it("keeps text that looks like markup as text", () => {
  expect(read("<main><p>Add &lt;script&gt; to the page.</p></main>").html).toBe(
    "<p>Add &lt;script&gt; to the page.</p>",
  );
});

it("takes the title from the heading, or else from the head", () => {
  expect(read('<title>Site</title><h1>Late <em>fees</em> <a href="#x">#</a></h1>').title).toBe("Late fees");
  expect(read("<title>Late\n fees</title><p>Text</p>").title).toBe("Late fees");
});

it("does not take a short page with a script, or an article beside a sign-in box, for a locked one", () => {
  expect(read('<h1>Hours</h1><p>We open at 9.</p><script src="a.js"></script>').lacks).toBeUndefined();
  expect(read(`<input type="password"><p>${"Some more words. ".repeat(30)}</p>`).lacks).toBeUndefined();
});

it.each([
  ["Page not found", "Sorry.", "page"],
  ["404", "Try the search.", "page"],
  ["Order not found", "Write to us.", undefined],
  ["404 Not Found", "This error has many causes. ".repeat(15), undefined],
])("tells whether %j is a page that has gone", (title, text, lacks) => {
  expect(read(`<h1>${title}</h1><p>${text}</p>`).lacks).toBe(lacks);
});
