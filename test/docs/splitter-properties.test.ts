import fc from "fast-check";
import { expect, it } from "vitest";
import { cite } from "../../src/docs/doc.js";
import { Library } from "../../src/docs/library.js";
import { parseDoc } from "../../src/docs/parse.js";
import { splitDoc } from "../../src/docs/passages.js";
import { InputError } from "../../src/engine/input-error.js";

const PIECES = [
  ...["\n", "\n\n", "\r\n", "\r", " ", "  ", "\t", "\u00A0", "\uFEFF", ". ", ":", "\\", "&amp;", "&#", "😀"],
  ...[
    "# ",
    "- ",
    "1. ",
    "> ",
    "---\n",
    "===",
    "```",
    "`",
    "*",
    "**",
    "_",
    "~~",
    "|",
    "|-|",
    "[",
    "]",
    "](",
    ")",
    "![",
  ],
  ...[
    "<",
    ">",
    '"',
    "<!--",
    "-->",
    "{/*",
    "{%",
    "<a ",
    "<b>",
    "<p hidden>",
    "<table>",
    "<tr><td>",
    "<Tab ",
    "import ",
  ],
  ...["a", "Lamps", "30 days", "9", "a@", "Effective ", "title: "],
];
const markdown = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
      fc.string({ unit: "binary", maxLength: 5 }),
    ),
    { maxLength: 80, size: "max" },
  )
  .map((pieces) => pieces.join(""));

function passagesOf(text) {
  try {
    return splitDoc(parseDoc("doc.md", text));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

it("cuts every quote from its own place in any text", () => {
  const property = fc.property(markdown, (text) => {
    for (const { doc, sentences, lead, status } of passagesOf(text)) {
      for (const sentence of [...sentences, ...lead, ...status]) {
        const { start, end, line, quote } = cite(doc, sentence);
        expect(start >= 0 && start < end && end <= text.length).toBe(true);
        expect(quote.trim()).not.toBe("");
        expect(line).toBe(text.slice(0, start).split(/\r\n?|\n/).length);
      }
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
});

it("loses no rule, and quotes its words, wherever it stands", () => {
  const setting = fc.constantFrom(
    "@",
    "- @",
    "  - @",
    "1. @",
    "> @",
    "## @",
    "**@**",
    "@\\",
    "<p>@</p>",
    "| @ | x |\n|-|-|",
  );
  const property = fc.property(
    fc.array(setting, { maxLength: 12 }),
    fc.constantFrom("\n", "\r\n"),
    (settings, end) => {
      const rules = settings.map((_, at) => `Zone ${at} takes ${at + 100} days`);
      const text = settings.map((form, at) => form.replace("@", rules[at])).join(end + end);
      const sentences = passagesOf(text).flatMap((passage) => passage.sentences);
      for (const rule of rules) {
        const sentence = sentences.find((one) => one.text.includes(rule));
        expect(text.slice(sentence.start, sentence.end)).toContain(rule);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

// No clock is read: at this length, a pattern that backtracks would not finish at all.
it("gets through long runs of anything", { timeout: 120_000 }, () => {
  const property = fc.property(
    fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }),
    (pieces) => {
      const unit = pieces.join("");
      const library = new Library([
        parseDoc("doc.md", `Lamps are nice.\n\n${unit.repeat(60_000 / unit.length)}x`),
      ]);
      expect(library.passagesOf("doc.md")[0].sentences[0].text).toBe("Lamps are nice.");
    },
  );
  fc.assert(property, { seed: 5, numRuns: 40 });
});
