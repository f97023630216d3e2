import { mkdtemp, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { afterAll, describe, expect, it } from "vitest";
import { cite, type Doc } from "../../src/docs/doc.js";
import { readFolder } from "../../src/docs/folder.js";
import { parseDoc } from "../../src/docs/parse.js";
import { splitDoc } from "../../src/docs/passages.js";
import { readFile } from "../../src/docs/read-file.js";
import { writeFiles } from "../support/app.js";

const root = await mkdtemp(join(tmpdir(), "templates-"));
afterAll(() => rm(root, { recursive: true }));

async function folderOf(files: Record<string, string>) {
  const dir = await mkdtemp(join(root, "site-"));
  await writeFiles(dir, files);
  return dir;
}

const sentences = (doc: Doc) => splitDoc(doc).flatMap((passage) => passage.sentences);
/** Each sentence after its headings, and marked if it has a hole. */
const read = (doc: Doc) =>
  splitDoc(doc).flatMap(({ headings, sentences }) =>
    sentences.map(({ text, hole }) => [...headings, hole ? `? ${text}` : text].join(" > ")),
  );

describe("a callout", () => {
  it.each([
    ":::warning Final\nIt cannot be undone.\n:::",
    ":::warning[Final]\nIt cannot be undone.\n:::",
    '<Callout type="warning" title="Final">\n  It cannot be undone.\n</Callout>',
    '<Warning title="Final">It cannot be undone.</Warning>',
    '{% aside type="warning" title="Final" %}\nIt cannot be undone.\n{% /aside %}',
    '{% hint style="warning" title="Final" %}\nIt cannot be undone.\n{% endhint %}',
    '{{< notice warning "Final" >}}\nIt cannot be undone.\n{{< /notice >}}',
    "<%= render(AlertComponent.new(type: 'warning', title: 'Final')) do %>\nIt cannot be undone.\n<% end %>",
    "> [!WARNING] Final\n> It cannot be undone.",
    "> **Warning: Final**\n>\n> It cannot be undone.",
    '!!! warning "Final"\n    It cannot be undone.',
  ])("keeps its kind and title, and ends: %j", (callout) => {
    const doc = parseDoc("a.mdx", `## Close\n\nPress Close.\n\n${callout}\n\nYou get an e-mail.\n`);
    expect(read(doc)).toEqual(
      ["Press Close.", "Warning: Final", "It cannot be undone.", "You get an e-mail."].map(
        (it) => `Close > ${it}`,
      ),
    );
    expect(
      splitDoc(doc)
        .at(-1)
        ?.notes.map(({ text }) => text),
    ).toEqual(["Warning: Final", "It cannot be undone."]);
  });
});

describe("tags", () => {
  it.each([
    [
      '<Tabs>\n<TabItem value="a" label="Phone">\nTap it.\n</TabItem>\n</Tabs>\n\nDone.',
      ["Phone > Tap it.", "Done."],
    ],
    [
      '{% tabs %}\n{% tab title="Phone" %}\nTap it.\n{% endtab %}\n{% endtabs %}\nDone.',
      ["Phone > Tap it.", "Done."],
    ],
    [
      "<details><summary>Apps</summary>\n\n<details><summary>Phone</summary>\n\nTap it.\n\n</details>\n\nOr not.\n\n</details>\n\nDone.",
      ["Apps > Phone > Tap it.", "Apps > Or not.", "Done."],
    ],
    [
      "<details><summary>Apps</summary>\n\n## Phone\n\nTap it.\n\n</details>\n\nDone.",
      ["Apps > Phone > Tap it.", "Done."],
    ],
    [
      "## Web\n\nClick it.\n\n<details>\n<summary>\n\n## Phone\n\n</summary>\n\nTap it.\n\n</details>",
      ["Web > Click it.", "Phone > Tap it."],
    ],
    ['<Gate plan="Pro">\n\n## Export\n\nPress it.\n\n</Gate>', ["Gate: plan: Pro > Export > Press it."]],
    [
      '<Limit plans={["Pro", "Max"]} seats={5} className="wide" />',
      ["Limit: plans: Pro; plans: Max; seats: 5"],
    ],
    ['<Limit feature="Export" enterprise open />', ["Limit: feature: Export; enterprise"]],
    ["<StaffOnly>\n\nPress it.\n\n</StaffOnly>\n\nDone.", ["Staff only > Press it.", "Done."]],
    [
      '=== "Phone"\n\n    Tap it.\n\n    !!! tip\n        Hold it.\n\n=== "Desk"\n    Click it.\n\nDone.',
      ["Phone > Tap it.", "Phone > Tip: Hold it.", "Desk > Click it.", "Done."],
    ],
    [
      "{% table %}\n* Extra\n* Fee\n---\n* Cords\n* $2\n  each\n---\n* Bulbs\n* {% $fee %}\n{% /table %}\n\nDone.",
      ["Extra: Cords | Fee: $2 each", "? Extra: Bulbs | Fee: […]", "Done."],
    ],
    ["{% table %}\n---\n* Kept\n* A year\n{% /table %}", ["Kept: A year"]],
    ["{% table %}\n|Extra|Fee|\n|-|-|\n|Cords|$2|\n{% /table %}", ["Extra: Cords | Fee: $2"]],
    ["|Has|A|\n|-|-|\n|SSO|![remove a member](a.png) Soon|", ["Has: SSO | A: Soon"]],
    ['|Has|A|\n|-|-|\n|SSO|<i class="fa fa-remove"></i>|', ["Has: SSO | A: No"]],
    ["{% include limit.html plan='Pro' %}", []],
    ["It takes {{ site.days }} days. It is free.", ["? It takes […] days.", "It is free."]],
    ["It costs {price(2)} a month.", ["? It costs […] a month."]],
    ["It costs <Price /> a month.", ["? It costs […] a month."]],
    [
      "{% if a %}\nIt is $5.\n{% else %}\nIt is $9.\n{% endif %}\n\nPay.",
      ["? It is $5.", "? It is $9.", "Pay."],
    ],
    ["It is {% if a %}$5{% else %}$9{% endif %}. Pay.", ["? It is […]$5 […]$9.", "Pay."]],
    ["Go. {% if a %}It is free.{% endif %} Pay.", ["Go.", "? […]It is free.", "Pay."]],
    ["Type `{{ name }}` or {% raw %}{{ city }}{% endraw %}.", ["Type {{ name }} or {{ city }}."]],
    ['See [fees]({{< relref "fees" >}}).', ["See fees."]],
    [
      "{{< highlight sh >}}\nacme sync --all\nacme stop\n{{< /highlight >}}",
      ["acme sync --all", "acme stop"],
    ],
    [
      "```html\n<script src='a.js'>\n# not_a_heading \\\n  --flag\n```\nDone.",
      ["<script src='a.js'>", "# not_a_heading --flag", "Done."],
    ],
    [
      "It is $7<sup>2</sup>, $8³ or $9<sup>50</sup> for 4 m<sup>2</sup>.",
      ["It is $7, $8 or $9.50 for 4 m²."],
    ],
    ["- [x] By card\n- [ ] By cheque", ["By card", "? ☐ By cheque"]],
    ["- [ ] Ask for the order number", ["☐ Ask for the order number"]],
    ["Set a__b__c, _dmarc and my_key _now_.", ["Set a__b__c, _dmarc and my_key now."]],
    ['See [it](https://a.example){: .wide target="_blank"}.', ["See it."]],
    [
      '|Has|A|B|C|\n|-|-|-|-|\n|SSO|<img alt="No" src="t.png">|<Check />|:white_check_mark:|',
      ["Has: SSO | A: No | B: Yes | C: Yes"],
    ],
    ['|Has|A|B|\n|-|-|-|\n|SSO|<i class="bi bi-check"></i>|–|', ["Has: SSO | A: Yes | B: No"]],
    [
      "<table>\n<tr><th>Kept</th><td>A year</td></tr>\n<tr><th>Sent</th><td>Weekly</td></tr>\n</table>",
      ["Kept: A year", "Sent: Weekly"],
    ],
    [
      "---\ndescription: All about fees.\nfaq:\n  - q: Is it free?\n    a: >\n      No. It costs\n      $4.\n---\n",
      ["All about fees.", "Is it free? > No.", "Is it free? > It costs $4."],
    ],
  ])("reads %j", (text, expected) => {
    expect(read(parseDoc("a.mdx", text))).toEqual(expected);
  });

  it("leaves a macro's placeholders as its words", () => {
    const doc = parseDoc("a.md", "---\nkind: macro\n---\nHi {{name}}, it takes 5 days.");
    expect([read(doc), doc.meta.leftOut]).toEqual([["Hi {{name}}, it takes 5 days."], undefined]);
  });

  it.each([
    "<A b={",
    "{{",
    "{% if a %}",
    "<%= ",
    ":::note\n",
    '<div class="note">',
    "<A b='c'>x</A>",
    "```\n",
    "{",
    "_a ",
    "<h2>",
    "<details>",
  ])("gets through a page of nothing but %j", (piece) => {
    const doc = parseDoc("a.mdx", `Fees are due.\n\n${piece.repeat(3000)}`);
    expect(read(doc)[0]).toBe("Fees are due.");
  });
});

describe("notes", () => {
  const filler = "This sentence only takes up room on the page. ".repeat(12);
  const notesOver = (text: string, words: string) =>
    splitDoc(parseDoc("a.mdx", text))
      .find((passage) => passage.sentences.some((sentence) => sentence.text === words))
      ?.notes.map((note) => note.text);

  it("carry a limit at the head through the page, and a warning through its section alone", () => {
    const page = `# Export\n\nAvailable on the Pro plan.\n\n## Run\n\nPress Run.\n\n${filler}\n\n**Warning:** It locks the account.\n\n## Stop\n\nPress Stop.`;
    expect(notesOver(page, "Press Run.")).toEqual([
      "Available on the Pro plan.",
      "Warning: It locks the account.",
    ]);
    expect(notesOver(page, "Press Stop.")).toEqual(["Available on the Pro plan."]);
  });

  it.each(["Available on Cargo only.", "Only available to Gold riders."])("carry the limit “%s”", (limit) => {
    expect(notesOver(`# Export\n\n${limit}\n\n## Run\n\nPress Run.`, "Press Run.")).toEqual([limit]);
  });

  it("keep a warning's kind inside a step", () => {
    const page = "1. Press Reset.\n\n   > [!WARNING]\n   > It erases your trips.";
    expect(read(parseDoc("a.md", page))).toContain("Warning: It erases your trips.");
  });

  it("bring a footnote to its mark", () => {
    expect(notesOver("It is $4[^a].\n\n## More\n\n[^a]: Tax is extra.", "It is $4.")).toEqual([
      "Tax is extra.",
    ]);
  });

  it("are bounded, with a limit before warnings", () => {
    const notes = notesOver(
      `${`:::warning\n${filler}\n:::\n\n`.repeat(30)}<Needs plan="Pro" />\n\n## Run\n\nGo.`,
      "Go.",
    );
    expect(notes).toContain("Needs: plan: Pro");
    expect(notes?.join("").length).toBeLessThanOrEqual(1000);
  });
});

describe("partials and variables", () => {
  it.each<Record<string, string>>([
    { "a.md": "It takes {{ site.data.ship.days }} days.", "_data/ship.yml": "days: 4" },
    { "a.md": "It takes {{ site.days | escape }} days.", "_config.yml": "days: 4" },
    { "a.md": "---\ndays: 4\n---\nIt takes {{ page.days }} days." },
    { "a.md": "{% include ship.md n=4 %}", "_includes/ship.md": "It takes {{ include.n }} days." },
    { "a.md": 'It takes {{< param "days" >}} days.', "hugo.toml": "[params]\ndays = 4" },
    { "a.md": '{{< ship n="4" >}}', "layouts/shortcodes/ship.html": 'It takes {{ .Get "n" }} days.' },
    {
      "a.md": '{% include "./.gitbook/includes/s.md" %}',
      ".gitbook/includes/s.md": "---\ntitle: s\n---\nIt takes 4 days.",
    },
    {
      "a.md": 'It takes <code class="expression">space.vars.days</code> days.',
      ".gitbook/vars.yaml": "days: 4",
    },
    {
      "a.mdoc": '{% partial file="s.mdoc" variables={n: 4} /%}',
      "partials/s.mdoc": "It takes {% $n %} days.",
    },
    { "a.mdx": "import Ship from './_s.mdx';\n\n<Ship n={4} />", "_s.mdx": "It takes {props.n} days." },
    { "a.mdx": "export const days = 4;\n\nIt takes {days} days." },
    {
      "a.html.markerb": '<%= partial "/docs/parts/s", locals: { n: 4 } %>',
      "parts/_s.html.erb": "It takes <%= n %> days.",
    },
  ])("are filled in, and are no docs of their own: %j", async (files) => {
    const { docs, unreadable } = await readFolder(await folderOf(files));
    expect([docs.map(read), unreadable]).toEqual([[["It takes 4 days."]], []]);
    expect(docs[0]?.meta.leftOut).toBeUndefined();
  });

  it("are quoted from the doc's text, on the lines of its file", async () => {
    const files = { "a.md": "One.\n\n{% include s.md %}\n\nFour.", "_includes/s.md": "Two.\n\nThree." };
    const zip = zipSync(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])),
    );
    for (const { docs } of [await readFolder(await folderOf(files)), await readFile("site.zip", zip)]) {
      const quotes = docs.flatMap((doc) => sentences(doc).map((sentence) => cite(doc, sentence)));
      expect(quotes.map(({ line, quote }) => `${line} ${quote}`)).toEqual([
        "1 One.",
        "3 Two.",
        "3 Three.",
        "5 Four.",
      ]);
    }
  });

  it("never come from outside the folder, a hidden file or a loop", async () => {
    const tags = ["../outside.md", "link.md", ".env.txt", "loop.md"].map((name) => `{% include ${name} %}`);
    const dir = await folderOf({
      "a.md": tags.join("\n\n"),
      ".env.txt": "Private.",
      "_includes/loop.md": "{% include loop.md %}",
    });
    await writeFiles(root, { "outside.md": "Private." });
    await symlink(join(root, "outside.md"), join(dir, "_includes/link.md"));
    const [doc] = (await readFolder(dir)).docs;
    expect(doc?.text).not.toContain("Private");
    expect(doc?.meta.leftOut?.map(({ line }) => line)).toEqual([1, 3, 5, 7]);
  });

  it("keep a restricted partial to pages that are as restricted", async () => {
    const page = (audience: string) => `---\naudience: ${audience}\n---\n{% include cap.md %}`;
    const { docs } = await readFolder(
      await folderOf({
        "leads.md": page("leads"),
        "open.md": page("everyone"),
        "wider.md": page("[leads, agents]"),
        "_includes/cap.md": "---\naudience: leads\n---\nThe cap is $90.",
      }),
    );
    expect(docs.filter(({ text }) => text.includes("$90")).map(({ path }) => path)).toEqual(["leads.md"]);
  });
});

it("names a component with a prop that code works out, and an include that is missing", () => {
  const { meta } = parseDoc(
    "a.mdx",
    '<Limit feature="Export" plan={PLANS.top} icon={x} />\n\n--8<-- "fees.md"',
  );
  expect(meta.leftOut?.map(({ line }) => line)).toEqual([1, 3]);
  expect(parseDoc("a.mdx", '<Limit feature="Export" icon={x} />').meta.leftOut).toBeUndefined();
});

it("fills in snippets, links to pages, and settings that are spread over files", async () => {
  const dir = await folderOf({
    "_config.yml": "title: Help",
    "hugo.toml": "[params]\ndays = 12",
    "config/_default/params.toml": 'fee = "$3"',
    "snippets/late.md": "Late ones are refused.",
    "a.md":
      'It takes {{< param days >}} days and {{< param fee >}}.\n\n--8<-- "late.md"\n\nSee [b]({{< relref "b.md#top" >}}) or [c]({% link c.md %}).',
  });
  const { docs } = await readFolder(dir);
  expect(docs.map(read)).toEqual([["It takes 12 days and $3.", "Late ones are refused.", "See b or c."]]);
  expect([docs[0].text, docs[0].meta.leftOut]).toEqual([
    expect.stringContaining("[b](b.md#top) or [c](/c.md)"),
    undefined,
  ]);
});

it("reads the front matter and tags of a page in HTML", async () => {
  const dir = await folderOf({
    "_includes/late.html": "<p>Late ones cost {{ page.fee }}.</p>",
    "a.html":
      "---\ntitle: Credits\naudience: leads\ndraft: true\nfee: $4\n---\n{% include late.html %}<p>The cap is {{ cap }}.</p>",
    "b.html": "---\naudience: leads\n---\n<img src='a.png'>",
    "c.html": "<!-- audience: leads -->\n<p>The cap is $90.</p>",
  });
  const { docs, unreadable } = await readFolder(dir);
  expect(docs).toMatchObject([
    { meta: { title: "Credits", audience: ["leads"], outdated: true, leftOut: [expect.anything()] } },
  ]);
  expect(read(docs[0])).toEqual(["Late ones cost $4.", "? The cap is […]."]);
  expect(unreadable.map(({ path, audience }) => [path, audience.length])).toEqual([
    ["b.html", 1],
    ["c.html", 1],
  ]);
});

it.each([
  "---\nparams: { audience: leads }\n---",
  '+++\nparams.audience = ["leads"]\n+++',
  "```yaml\naudience: leads\n```",
])("keeps out of a public page the partial that opens with %j", async (top) => {
  const dir = await folderOf({
    "_includes/cap.md": `${top}\nThe cap is $90.`,
    "a.md": "Hello.\n\n{% include cap.md %}",
  });
  expect((await readFolder(dir)).docs.map(read)).toEqual([["Hello."]]);
});

it.each([
  'It is <span style={{ textDecoration: "line-through" }}>$9</span> $7.',
  'It is <span class="line-through">$9</span> $7.',
  'It is <del datetime="2030"><b>$9</b></del> $7.',
  "It is {--$9--} {++$7++}.{>>Or $8?<<}",
  "It is {~~$9~>$7~~}.",
  "It is $7.\n\n{{< comment >}}\nIt was $9.\n{{< /comment >}}",
  "It is $7. {# It was $9. #}",
])("reads nothing that is struck out or a comment in %j", (text) => {
  expect(
    read(parseDoc("a.md", text))
      .join()
      .match(/\$\d|[{}]/g),
  ).toEqual(["$7"]);
});

it("ends a heading with the tab that holds it", () => {
  const tab = (label: string, text: string) => `<Tab label="${label}">\n${text}\n</Tab>\n`;
  const text = `## Fees\n\n${tab("North", "## Lockers\nOne is $1.")}${tab("South", "Entry is $4.")}\nShoes are $2.`;
  expect(read(parseDoc("a.mdx", text))).toEqual([
    "Fees > North > Lockers > One is $1.",
    "Fees > South > Entry is $4.",
    "Fees > Shoes are $2.",
  ]);
});

it("fills in a callout's kind from its include, and a value from the page's params", async () => {
  const dir = await folderOf({
    "_includes/box.html": '<div class="alert alert-{{ include.type }}">{{ include.content }}</div>',
    "a.md":
      '+++\n[params]\ndays = 8\n+++\nIt takes {{< param days >}} days.\n\n{% include box.html type="danger" content="It is final." %}',
  });
  expect((await readFolder(dir)).docs.map(read)).toEqual([["It takes 8 days.", "Danger: It is final."]]);
});
