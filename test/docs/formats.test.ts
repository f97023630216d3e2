import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { Library } from "../../src/docs/library.js";
import { splitDoc } from "../../src/docs/passages.js";
import { readFile } from "../../src/docs/read-file.js";
import { makeReader } from "../../src/readers/make-reader.js";
import { checkReply } from "../../src/workflows/check/check.js";
import { docx, PICTURE, paragraph, pdf, placed, run, wordTable, xlsx, zip } from "./files.js";

const read = (path, body) => readFile(path, typeof body === "string" ? Buffer.from(body) : body);

/** Each sentence after its headings and lead. */
async function outlineOf(path, body) {
  const { docs, unreadable } = await read(path, body);
  expect(unreadable).toEqual([]);
  return docs
    .flatMap(splitDoc)
    .flatMap(({ headings, lead, sentences }) =>
      sentences.map(({ text }) => [...headings, ...lead.map((above) => above.text), text].join(" > ")),
    );
}

describe("one policy gives one verdict", () => {
  const rule = "You can return a lamp within 30 days of delivery.";
  const fees = [
    ["Service", "Fee"],
    ["Gift wrapping", "$4"],
    ["Engraving", "$12"],
  ];
  const joined = (between) => fees.map((row) => row.join(between)).join("\n");
  const markdown = `# Returns\n\n${rule}\n\n# Fees\n\n${joined(" | ").replace("\n", "\n-|-\n")}\n\nIt’s in €.\n`;
  const rows = [["Lamp rules"], [], ["Topic", "Rule"], ["Returns", rule], [], ["Fees"], ...fees];
  const sheet = (between) => rows.map((row) => row.join(between)).join("\r\n");
  const html = `<h1>Returns</h1><p>${rule}<h1>Fees</h1><table>${fees.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
  const files = {
    "policy.md": markdown,
    "BOM and CRLF.MD": `\uFEFF${markdown.replaceAll("\n", "\r\n")}`,
    "utf-16.md": iconv.encode(markdown, "utf16le", { addBOM: true }),
    "utf-16 unmarked.md": iconv.encode(markdown, "utf16be"),
    "windows-1252.md": iconv.encode(markdown, "windows-1252"),
    "policy.mdx": `import { Note } from "./note";\n\n${markdown.replace(rule, `<Note>\n  ${rule}\n</Note>`)}`,
    "policy.txt": `RETURNS\n\n${rule.replace("30 ", "30\n")}\n\nFEES\n\n${joined("\t")}`,
    "policy.HTML": html,
    "policy.docx": docx(
      paragraph(run("Returns"), "Heading1"),
      paragraph(run(rule)),
      paragraph(run("Fees", "<w:b/>")),
      wordTable(fees),
    ),
    "policy.pdf": pdf([
      [
        placed(72, 100, "Returns", 16),
        placed(72, 130, "You can return a lamp within"),
        placed(72, 143, "30 days of delivery."),
        placed(72, 180, "Fees", 16),
        ...fees.flatMap((row, y) => row.map((cell, x) => placed(72 + x * 150, 210 + y * 18, cell))),
      ],
    ]),
    "commas.csv": sheet(","),
    "semicolons.csv": `sep=;\r\n${sheet(";")}`,
    "tabs.csv": iconv.encode(sheet("\t"), "utf16le", { addBOM: true }),
    "policy.xlsx": xlsx(
      { rows: rows.slice(0, 4) },
      { rows: [fees[0], ["Gift wrapping", [4, '"$"0']], ["Engraving", [12, '"$"0']]] },
    ),
    "export.zip": zip({ "Part-1.zip": zip({ "Wiki/Policy 0123456789abcdef0123456789abcdef.html": html }) }),
  };

  it.each(Object.keys(files))("as %s", async (path) => {
    const library = new Library((await read(path, files[path])).docs);
    const verdicts = [];
    for (const draft of [
      rule,
      rule.replace("30", "45"),
      "The engraving fee is $12.",
      "The engraving fee is $4.",
    ]) {
      const { result } = await checkReply(
        { draft, at: new Date(0), audience: [] },
        { library, reader: makeReader() },
      );
      verdicts.push(result.verdict);
    }
    expect(verdicts).toEqual(["ALLOW", "HOLD", "ALLOW", "HOLD"]);
  });
});

describe("HTML", () => {
  it("leaves out menus, comments and what is hidden", async () => {
    const page = `<style>.gone{display:none} @media print{.a{color:red} .kept{display:none}}</style>
      <nav>Home</nav><div id="breadcrumb-section">Wiki</div><!-- 90 days -->
      <p class="kept">Shown &lt;!-- too.<span class="gone">91 days</span><s>92 days</s></p><p hidden>93 days</p>
      <section class="article-comments">They gave me 94 days!</section><p>The end.`;
    expect(await outlineOf("a.html", page)).toEqual(["Shown <!-- too.", "The end."]);
  });

  it("reads the bold lines and sub-lists of Google Docs", async () => {
    const page = `<style>@import url('f');.c1{font-weight:700}</style><p><span class="c1">Gold </span><span class="c1">members</span></p>
      <ul class="lst-kix_a-0"><li>Lamps</li></ul><ul class="lst-kix_a-1"><li>3&nbsp;years</li></ul>
      <div><p><a id="cmnt1">[a]</a>Make it 4?</p></div>`;
    expect(await outlineOf("a.html", page)).toEqual([
      "Gold members > Lamps",
      "Gold members > Lamps > 3 years",
    ]);
  });

  it("repeats merged cells and joins a header of two rows", async () => {
    const page = `<table><tr><th rowspan=2>Tier<th colspan=2>Fee<tr><th>Near<th>Far
      <tr><td>Tin<td rowspan=2>$2<td><p>$5</p><p>no islands</p><tr><td>Gold<td>$3</table>`;
    expect(await outlineOf("a.html", page)).toEqual([
      "Tier: Tin | Fee Near: $2 | Fee Far: $5; no islands",
      "Tier: Gold | Fee Near: $2 | Fee Far: $3",
    ]);
  });
});

it("leaves out Word's hidden and deleted text", async () => {
  const deleted = "<w:del><w:r><w:delText>60 days</w:delText></w:r></w:del>";
  const file = docx(paragraph(run("You have ") + run("90 days", "<w:vanish/>") + deleted + run("30 days.")));
  expect(await outlineOf("a.docx", file)).toEqual(["You have 30 days."]);
});

describe("a sheet", () => {
  it("is read as it is shown", async () => {
    const rows = [
      ["Tier", "Fee", "From"],
      ["Tin", [0.15, "0%"], [46085, "d/m/yy"]],
      ["", [4.5, '0.00 "€"']],
      ["Old", "$9"],
    ];
    const file = xlsx({ rows, hiddenRow: 3, merged: "C2:C3" }, { rows: [["It was $90."]], state: "hidden" });
    expect(await outlineOf("a.xlsx", file)).toEqual([
      "Tier: Tin | Fee: 15% | From: 2026-03-04",
      "Tier: Tin | Fee: 4.50 € | From: 2026-03-04",
    ]);
  });

  it("of macros is a doc of that kind, a section a row", async () => {
    const csv =
      'ID,Macro name,Body,Active\n7,Late,"Sorry, Sam!\nIt ships in 2 days.",true\n8,Old,It ships in 9 days.,false';
    expect((await read("a.csv", csv)).docs[0].meta.kind).toBe("macro");
    expect(await outlineOf("a.csv", csv)).toEqual(["Late > Sorry, Sam!", "Late > It ships in 2 days."]);
  });

  it("of one column keeps its commas", async () => {
    expect(await outlineOf("a.csv", "If it is late, we pay.\nIf it is lost, we send another.")).toEqual([
      "If it is late, we pay.",
      "If it is lost, we send another.",
    ]);
  });
});

describe("a PDF", () => {
  it("has its sentences joined across pages, past headers and page numbers", async () => {
    const page = (number, y, text) => [
      placed(72, 30, "Lamp works", 8),
      placed(72, y, text),
      placed(300, 770, `Page ${number} of 2`),
    ];
    const file = pdf([page(1, 700, "You can send a lamp back within"), page(2, 100, "30 days.")]);
    expect(await outlineOf("a.pdf", file)).toEqual(["You can send a lamp back within 30 days."]);
  });

  it("has its scanned pages named, and the rest read", async () => {
    const { docs, unreadable } = await read(
      "a.pdf",
      pdf([[placed(72, 100, "You have 30 days.")], [PICTURE]]),
    );
    expect(docs[0].text).toContain("30 days");
    expect(unreadable).toMatchObject([{ path: "a.pdf/page 2", cause: expect.stringContaining("OCR") }]);
  });
});

describe("what cannot be read is named with its cause", () => {
  /** Rewrites a field of the first file in a zip's directory. */
  function patched(bytes, offset, value) {
    const file = Buffer.from(bytes);
    file.writeUInt32LE(value, file.indexOf("PK\x01\x02") + offset);
    return file;
  }
  const one = zip({ "a.md": "Lamps are nice. ".repeat(50) });
  const secret = `<${"ab".repeat(32)}>`;
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, at) => [`${at}.md`, ""]));

  it.each([
    ["scan.pdf", "scan", () => pdf([[PICTURE]])],
    [
      "locked.pdf",
      "password",
      () => pdf([[]], `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${secret}/U${secret}>>`),
    ],
    ["cut.pdf", "corrupt", () => "%PDF-1.4"],
    ["locked.docx", "password", () => Buffer.from("d0cf11e0a1b11ae1", "hex")],
    ["other.docx", "corrupt", () => one],
    ["other.xlsx", "corrupt", () => one],
    ["pictures.html", "no text", () => "<img src=a.png>"],
    ["open.csv", "row 2", () => 'a,b\n"c,d'],
    ["binary.md", "not a text file", () => new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13])],
    ["empty.md", "empty", () => "\n"],
    ["old.doc", "Save it as", () => "x"],
    ["huge.md", "20 MB", () => new Uint8Array(21 * 2 ** 20)],
    ["cut.zip", "corrupt", () => one.subarray(0, 60)],
    ["locked.zip", "password", () => patched(one, 8, 0x80001)],
    ["damaged.zip", "corrupt", () => patched(one, 16, 1)],
    ["understated.zip", "corrupt", () => patched(one, 24, 5)],
    ["huge file.zip", "20 MB", () => patched(one, 24, 21 * 2 ** 20)],
    ["bomb.zip", "500 MB", () => patched(one, 24, 501 * 2 ** 20)],
    ["bomb.xlsx", "500 MB", () => patched(one, 24, 501 * 2 ** 20)],
    ["many.zip", "20,000", () => zip(many, 0)],
  ])("%s: %s", async (path, cause, bytes) => {
    expect(await read(path, bytes())).toMatchObject({
      docs: [],
      unreadable: [{ path: expect.stringContaining(path), cause: expect.stringContaining(cause) }],
    });
  });

  it("and spoils nothing else in its zip", async () => {
    const file = zip({
      "./é.md": "A.",
      "../up.md": "B.",
      "bad.pdf": "x",
      "a.png": "x",
      "__MACOSX/a.md": "x",
      ".a.md": "x",
    });
    const { docs, unreadable } = await read("a.zip", file);
    expect([...docs, ...unreadable].map(({ path }) => path)).toEqual([
      "a.zip/up.md",
      "a.zip/é.md",
      "a.zip/bad.pdf",
    ]);
  });
});
