import { describe, expect, it } from "vitest";
import { convert } from "../../src/docs/formats/convert.js";
import { parseDoc } from "../../src/docs/parse.js";
import { splitDoc } from "../../src/docs/passages.js";

const read = (html) => convert({ format: "html", bytes: Buffer.from(html) });
const textOf = async (html) => (await read(html)).text.trim();
const outlineOf = async (html) =>
  splitDoc(parseDoc("a.html", await textOf(html))).flatMap(({ headings, sentences }) =>
    sentences.map(({ text }) => [...headings, text].join(" > ")),
  );

describe("raised text", () => {
  it.each([
    ["It is $18<sup>1</sup>.", "It is $18¹."],
    ['It is $18<span style="vertical-align: super">4</span>.', "It is $18⁴."],
    ['It is $18<sup><a href="#n">14</a></sup>.', "It is $18[¹⁴](#n)."],
    ["It is $18<sup>1,2</sup>.", "It is $18¹,²."],
    ["It is $18<sup>k</sup>.", "It is $18 (k)."],
    ["It is <sup>$</sup>7<sup>50</sup>.", "It is $7.50."],
    ["It is $7<sup>.50</sup>.", "It is $7.50."],
    ["It is 7€<sup>50</sup> or 8<sup>00</sup> €.", "It is 7.50€ or 8.00 €."],
    ["It is $7.25<sup>50</sup> for 30<sup>12</sup> days.", "It is $7.25⁵⁰ for 30¹² days."],
    ["On the 1<sup>st</sup>, 4 m<sup>2</sup>.", "On the 1st, 4 m²."],
  ])("%s", async (html, text) => expect(await textOf(html)).toBe(text));

  it("is a footnote where the notes have counted that far", async () => {
    const notes = Array.from({ length: 9 }, (_, at) => `word<sup>${at + 1}</sup>`).join(" ");
    expect(await textOf(`${notes} $18<sup>10</sup>`)).toContain("$18 ¹⁰");
  });
});

describe("an icon in a cell", () => {
  const table = (cell) => `<table><tr><th>Extra<th>Tin<tr><td>Bulbs<td>${cell}</table>`;

  it.each([
    ['<img src="a.png" alt="Not offered">', "Not offered"],
    ['<img src="a.png" alt="green check mark">', "Yes"],
    ['<img src="/i/red-cross.svg?v=2">', "No"],
    ["<svg><title>Offered</title></svg>", "Offered"],
    ['<span aria-label="Offered"><svg></svg></span>', "Offered"],
    ['<svg class="lucide lucide-x"></svg>', "No"],
    ['<svg class="translate-x-1"><use href="#icon-check"/></svg>', "Yes"],
    ['<i class="bi bi-check-circle-fill"></i>', "Yes"],
    ['<i class="fas fa-xmark"></i>', "No"],
    ['<span class="material-icons">close</span>', "No"],
    ['<svg aria-hidden="true"></svg><span class="sr-only">Not in Tin</span>', "Not in Tin"],
    ['<span style="font-family:Wingdings">û</span>', "No"],
    ['<font face="Wingdings 2"><b>P</b></font>', "Yes"],
    ["<input type=checkbox disabled>", "No"],
    ["✔️", "Yes"],
    ['$4 <img src="a.png" alt="A lamp">', "$4"],
  ])("%s", async (cell, value) =>
    expect(await outlineOf(table(cell))).toEqual([`Extra: Bulbs | Tin: ${value}`]),
  );

  it("that says nothing is a hole, and is named", async () => {
    expect(await read(table('<img src="a.png">'))).toMatchObject({
      text: expect.stringContaining("| Bulbs | {{no value}} |"),
      leftOut: [expect.stringContaining("Bulbs")],
    });
  });
});

it("keeps the boxes and crosses of a list", async () => {
  const list = `<ul><li><input type=checkbox checked> Bulbs<li><label><input type=checkbox>Shades</label>
    <li><i class="fa fa-times"></i>Cords<li><i class="fa fa-star"></i>Plugs</ul>`;
  expect(await textOf(list)).toBe("- [x] Bulbs\n- [ ] Shades\n- ✗ Cords\n- Plugs");
});

it("leaves out a row or item that a style strikes out", async () => {
  const page = `<ul><li style="text-decoration:line-through">It is <b>$9</b>.<li>It is $4.</ul>`;
  expect(await outlineOf(page)).toEqual(["It is $4."]);
});

describe("each panel is read under its label, and no further", () => {
  const pages = {
    "tabs in order": `<div><ul role=tablist><li role=tab>Tin<li role=tab>Gold</ul>
      <div><div role=tabpanel>It is $4.</div><div role=tabpanel hidden>It is $2.</div></div></div>`,
    "linked tabs": `<ul role=tablist><li><a role=tab id=b href="#q">Gold</a><li><a role=tab id=a>Tin</a></ul>
      <div role=tabpanel aria-labelledby=a>It is $4.</div><div role=tabpanel id=q hidden>It is $2.</div>`,
    "radio tabs": `<div class=tabbed-set><input type=radio><div class=tabbed-labels><label>Tin</label><label>Gold</label></div>
      <div><div class=tabbed-block>It is $4.</div><div class=tabbed-block>It is $2.</div></div></div>`,
    buttons: `<h3><button aria-controls=a>Tin</button></h3><div id=a hidden>It is $4.</div>
      <button class=accordion>Gold</button><div style="display:none">It is $2.</div>`,
    details: `<details class="alert alert--info"><summary>Tin</summary>It is $4.</details>
      <details><summary><b>Gold</b></summary><p>It is $2.</details>`,
  };

  it.each(Object.keys(pages))("%s", async (name) => {
    expect(await outlineOf(`<h2>Fees</h2>${pages[name]}<p>Tax is extra.`)).toEqual([
      "Fees > Tin > It is $4.",
      "Fees > Gold > It is $2.",
      "Fees > Tax is extra.",
    ]);
  });

  it("through a heading of its own", async () => {
    expect(await outlineOf("<details><summary>Tin</summary><h2>Lamps</h2>It is $4.</details>")).toEqual([
      "Tin > Lamps > It is $4.",
    ]);
  });

  it("but a menu stays shut", async () => {
    const page = `<h3 class=faq-question>Why?</h3><div hidden>It is glass.</div>
      <button aria-controls=m></button><div id=m role=menu hidden>Sign out.</div>`;
    expect(await outlineOf(page)).toEqual(["Why? > It is glass."]);
  });

  it("and a tab that is loaded later is named", async () => {
    const page = `<div><b role=tab>Tin</b><b role=tab aria-selected=true>Gold</b><div role=tabpanel>It is $2.</div></div>`;
    expect(await outlineOf(page)).toEqual(["Gold > It is $2."]);
    expect((await read(page)).leftOut).toEqual([expect.stringContaining('"Tin"')]);
  });
});

it.each([
  [
    "Warning: Hot glass",
    `<div class="theme-admonition theme-admonition-warning alert"><div class="admonitionHeading_a1"><span><svg/></span>Hot glass</div>
      <div class="admonitionContent_b2"><p>Let it cool.</div></div>`,
  ],
  [
    "Caution",
    `<aside class="x-aside x-aside--caution"><p class="x-aside__title">Caution</p><div class="x-aside__content">Let it cool.</div></aside>`,
  ],
  ["Note", `<div class="admonition note"><p class="admonition-title">note</p><p>Let it cool.</div>`],
  ["Note", `<div class="callout"><div class="callout-body">Let it cool.</div></div>`],
  ["Tip", `<p class="tip"><b>Tip:</b> Let it cool.</p>`],
  [
    "Warning: Hot glass",
    `<ac:structured-macro ac:name="warning"><ac:parameter ac:name="title">Hot glass</ac:parameter>
      <ac:rich-text-body><p>Let it cool.</p></ac:rich-text-body></ac:structured-macro>`,
  ],
])("a callout opens with %s", async (head, html) => {
  expect(await textOf(html)).toBe(`> **${head}**\n>\n> Let it cool.`);
});

it("keeps a link's target, but no heading's anchor", async () => {
  const page = `<h2>Fees<a href="#fees">\u200B</a></h2><p>See <a href="/help/tax#eu">tax</a>.`;
  expect(await textOf(page)).toBe("## Fees\n\nSee [tax](/help/tax#eu).");
});

it("does not put the rest of a page under a card's title", async () => {
  const card = '<article><p class="title">Charities</p><p>Half price.</p></article>';
  expect(await outlineOf(`<h1>Plans</h1>${card}<h2>Cancelling</h2><p>At any time.</p>`)).toEqual([
    "Plans > Charities > Half price.",
    "Plans > Cancelling > At any time.",
  ]);
});

it.each([
  ['Press <i class="fa fa-times"></i> to close.', "Press to close."],
  ['<ul><li><img src="/cancel-plan.png">Cancel it.</ul>', "- Cancel it."],
  ['<div><i class="fa fa-times"></i>Cords</div>', "✗ Cords"],
  ['<div class="info"><h2>Fees</h2>It is $4.</div>', "## Fees\n\nIt is $4."],
  [
    "<div aria-controls=a><h3>Tin</h3><p>It is $4.</div><p id=a hidden>With tax.",
    "### Tin\n\nIt is $4.\n\nWith tax.",
  ],
])("%s is not taken for more than it is", async (html, text) => expect(await textOf(html)).toBe(text));

it("a screenshot beside a step leaves no hole", async () => {
  const page = '<table><tr><th>Step<th>View<tr><td>Open the lamp first.<td><img src="a.png"></table>';
  expect((await read(page)).leftOut).toEqual([]);
});

it("a fold-out is read though a script keeps it shut", async () => {
  const page = '<details><summary>Tin</summary><div style="display:none">It is $4.</div></details>';
  expect(await outlineOf(page)).toEqual(["Tin > It is $4."]);
});

it("a callout does not head the text after it", async () => {
  const page =
    '<h2>Fees</h2><div class="admonition warning"><p class=title>Hot</p><p>Let it cool.</div><p>It is $4.';
  expect((await outlineOf(page)).at(-1)).toBe("Fees > It is $4.");
});

it("names an embedded page, but not a video or a tracker", async () => {
  const { leftOut } = await read(
    '<p>Fees</p><iframe src="/a" title="Price list"></iframe><iframe src="/b" allowfullscreen></iframe><iframe src="/c" height="0"></iframe>',
  );
  expect(leftOut).toEqual(['the embedded page "Price list"']);
});

it.each([
  [
    "a list of terms, whose last term ends with it",
    "<dl><dt>North</dt> <dt>East</dt><dd>It is $2.</dd><div><dt>South</dt><dd>It is free.</dd></div></dl><p>We open at 9.</p>",
    ["North, East > It is $2.", "South > It is free.", "We open at 9."],
  ],
  [
    "a table that is made of roles",
    '<div role="table"><div role="row"><b role="columnheader">Pass</b><b role="columnheader">Guests</b></div><div role="row"><span role="cell">Gold</span><span role="cell">2</span></div></div>',
    ["Pass: Gold | Guests: 2"],
  ],
  [
    "a cross that only screen readers are told of",
    '<ul><li><svg></svg><span class="sr-only">Not included:</span> Sauna</li><li><i class="fa fa-check"></i><span class="sr-only">Included:</span> Gym</li></ul>',
    ["✗ Sauna", "✓ Gym"],
  ],
  [
    "what is hidden only on phones",
    '<style>.hidden{display:none}@media (min-width:48em){.a{top:0}.md\\:block{display:block}}</style><p class="hidden md:block">It is $3.</p><p class="hidden">It is $9.</p>',
    ["It is $3."],
  ],
  [
    "a page without its readers' comments",
    '<p>It is $3.</p><ol class="comment-list"><li>I paid $1.</li></ol><div itemtype="https://schema.org/Comment">I paid $2.</div>',
    ["It is $3."],
  ],
])("reads %s", async (_, html, lines) => expect(await outlineOf(html)).toEqual(lines));
