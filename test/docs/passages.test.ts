import { describe, expect, it } from "vitest";
import { cite } from "../../src/docs/doc.js";
import { parseDoc } from "../../src/docs/parse.js";
import { splitDoc } from "../../src/docs/passages.js";

const texts = (sentences) => sentences.map(({ text }) => text);
const split = (...lines) => splitDoc(parseDoc("doc.md", lines.join("\n")));
const said = (...lines) => texts(split(...lines).flatMap(({ sentences }) => sentences));

function around(words, ...lines) {
  const passage = split(...lines).find(({ sentences }) => texts(sentences).join(" ").includes(words));
  return { headings: passage.headings, lead: texts(passage.lead), status: texts(passage.status) };
}

describe("sentences", () => {
  it("are quoted from their own place, with the markup that hugs them", () => {
    const [{ doc, sentences }] = split(
      "---",
      "id: A",
      "---",
      "",
      "**Fees** are [low](x.md). We ship *fast*.",
    );
    expect(texts(sentences)).toEqual(["Fees are low.", "We ship fast."]);
    expect(sentences.map((sentence) => cite(doc, sentence))).toMatchObject([
      { line: 5, quote: "**Fees** are [low](x.md)." },
      { line: 5, quote: "We ship *fast*." },
    ]);
  });

  it.each(["\n", "\r\n", "\r"])("are joined across a hard wrap (%j)", (end) => {
    const text = [
      "A lamp that was sent to an address in the",
      "United Kingdom may come back within",
      "30 days. We pay for the",
      "label.",
    ];
    const [{ sentences }] = split(text.join(end));
    expect(sentences).toMatchObject([
      {
        line: 1,
        text: "A lamp that was sent to an address in the United Kingdom may come back within 30 days.",
      },
      { line: 3, text: "We pay for the label." },
    ]);
  });

  it("stay apart when each line says its own thing", () => {
    expect(said("Standard: 5 days", "Express: 2 days", "Pick-up is free")).toHaveLength(3);
  });

  it("keep an address that is only a link's target", () => {
    expect(
      said(
        "Write to [our desk](mailto:desk@lamps.example?subject=Hi) or [ring][p].",
        "",
        "[p]: tel:+441632960001",
      ),
    ).toEqual(["Write to our desk (desk@lamps.example) or ring (+441632960001)."]);
  });

  it("keep signs that only look like markup", () => {
    const text = "Parcels of < 5 kg cost 2 * 3 euros for <customer name> with code FREE_SHIP_2.";
    expect(said(text)).toEqual([text]);
    expect(said("It costs 5&nbsp;&euro; \\(tax &amp; all\\).")).toEqual(["It costs 5 € (tax & all)."]);
  });

  it.each([
    "<!-- Returns take 90 days.\n\nReally. -->",
    '<div style="display: none"><div>a</div>\n\nReturns take 90 days.</div>',
    "<p hidden>Returns take 90 days.</p>",
    "{/* Returns take 90 days. */}",
    "[//]: # (Returns take 90 days.)",
    "<script>\nconst days = 90;\n</script>",
    "~~Returns take 90 days.~~",
    'import { Days90 } from "./days";',
    '<Image\n  alt="Orders -> 90 days"\n  width={90} />',
  ])("leave out %j", (hidden) => {
    expect(said("Before.", "", hidden, "", "After.")).toEqual(["Before.", "After."]);
  });

  it("include a heading that states something", () => {
    expect(said("## Free shipping over $50", "Ask us.", "## No cash refunds", "## 2. Other", "Ask.")).toEqual(
      ["Free shipping over $50", "Ask us.", "No cash refunds", "Ask."],
    );
  });
});

describe("context", () => {
  it("holds the headings, and a bold line that acts as one", () => {
    const doc = [
      "# Returns",
      "## Lamps",
      "**In Canada**",
      "",
      "You have 20 days.",
      "",
      "**In Peru:**",
      "You have 9 days.",
    ];
    expect(around("20 days", ...doc).headings).toEqual(["Returns", "Lamps", "In Canada"]);
    expect(around("9 days", ...doc).headings).toEqual(["Returns", "Lamps", "In Peru"]);
  });

  it("holds the headings of plain text", () => {
    const doc = [
      "RETURNS",
      "",
      "Gold members",
      "You have 20 days to send it back.",
      "",
      "Shipping",
      "========",
      "It is free.",
    ];
    expect(around("20 days", ...doc).headings).toEqual(["RETURNS", "Gold members"]);
    expect(around("free", ...doc).headings).toEqual(["Shipping"]);
  });

  it("holds the title of a tab until it closes", () => {
    const doc = ["## Seats", '<Tab title="Gold">', "You get 9 seats.", "</Tab>", "", "Guests are free."];
    expect(around("9 seats", ...doc).headings).toEqual(["Seats", "Gold"]);
    expect(around("Guests", ...doc).headings).toEqual(["Seats"]);
  });

  it("holds the lead-in and parent bullets, and only as far as they reach", () => {
    const doc = [
      "We repair:",
      "",
      "- Gold members",
      "  - lamps for 3 years",
      "- Others",
      "  - lamps for 1 year",
      "",
      "Ask us.",
    ];
    expect(around("3 years", ...doc).lead).toEqual(["We repair:", "Gold members"]);
    expect(around("1 year", ...doc).lead).toEqual(["We repair:", "Others"]);
    expect(around("Ask us", ...doc).lead).toEqual([]);
  });

  it("takes no finished statement for a lead-in", () => {
    const table = ["", "| Speed | Days |", "|---|---|", "| Fast | 2 |"];
    expect(around("Fast", "Gold members pay nothing.", ...table).lead).toEqual([]);
    expect(around("Fast", "Gold members get these speeds.", ...table).lead).toHaveLength(1);
  });

  it("gives a doc's status lines to all its passages, and a section's only to that section", () => {
    const doc = [
      "# Fees",
      "Effective 1 March 2031.",
      "## Boxes",
      "Pending approval.",
      "",
      "A box is $2.",
      "## Bags",
      "A bag is $1.",
    ];
    expect(around("A box", ...doc).status).toEqual(["Effective 1 March 2031.", "Pending approval."]);
    expect(around("A bag", ...doc).status).toEqual(["Effective 1 March 2031."]);
  });
});

describe("tables", () => {
  it("keep every row with its header, however long", () => {
    const rows = Array.from({ length: 200 }, (_, zone) => `| Zone ${zone} | $${zone} |`);
    const passages = split("| Area | Fee |", "|---|--:|", ...rows);
    expect(passages.length).toBeGreaterThan(5);
    expect(passages.at(-1).sentences.at(-1)).toMatchObject({ line: 202, text: "Area: Zone 199 | Fee: $199" });
  });

  it.each([
    ["an empty corner", ["| | Gold | Tin |", "|-|-|-|", "| Seats | 9 | 2 |"], ["Seats | Gold: 9 | Tin: 2"]],
    ["no header", ["| | |", "|-|-|", "| Gold | 9 seats |"], ["Gold: 9 seats"]],
    ["a pair for a header", ["| Gold | $9 |", "|-|-|", "| Tin | $2 |"], ["Gold: $9", "Tin: $2"]],
    [
      "a header in its first row",
      ["| | |", "|-|-|", "| **Tier** | **Fee** |", "| Tin | $2 |"],
      ["Tier: Tin | Fee: $2"],
    ],
    [
      "a merged first cell",
      ["Tier | Size | Fee", "-|-|-", "Tin | S | $2", "| | L | $3 |"],
      ["Tier: Tin | Size: S | Fee: $2", "Tier: Tin | Size: L | Fee: $3"],
    ],
    [
      "HTML",
      ["<table>", "<tr><th>Tier</th><th>Fee</th></tr>", "<tr><td>Tin</td>", "<td>$2</td></tr>", "</table>"],
      ["Tier: Tin | Fee: $2"],
    ],
    ["tabs", ["Tier\tSize\tFee", "Tin\tS\t$2"], ["Tier: Tin | Size: S | Fee: $2"]],
    [
      "columns of spaces",
      ["Tier    Fee", "-----   ---", "Tin     $2", "Gold    $9"],
      ["Tier: Tin | Fee: $2", "Tier: Gold | Fee: $9"],
    ],
  ])("are read with %s", (_, lines, rows) => {
    expect(said(...lines)).toEqual(rows);
  });
});
