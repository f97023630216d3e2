import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Library } from "../../src/docs/library.js";
import { parseDoc } from "../../src/docs/parse.js";

const WORDS = "lamp shade bulb cable plinth glaze kiln crate pallet depot brass linen socket dimmer".split(
  " ",
);
const prose = (seed, count) =>
  Array.from({ length: count }, (_, at) => {
    const word = (step) => WORDS[(seed * 7 + at * step + (at >> 2)) % WORDS.length];
    return `## Part ${word(2)}\n\nThe ${word(1)} and the ${word(3)} go with the ${word(5)} to the ${word(4)}.`;
  }).join("\n\n");
const filler = Array.from({ length: 30 }, (_, at) => parseDoc(`wiki/${at}.md`, prose(at, 12)));

const find = (library, sentences, rest = {}) =>
  library.find({ sentences, customer: "", facts: {}, audience: [], ...rest });
const linesOf = ({ passages }) => passages.flatMap(({ sentences }) => sentences.map(({ text }) => text));
const placesOf = ({ passages }) => passages.map(({ doc, sentences }) => `${doc.path}:${sentences[0].start}`);
const withDocs = (docs) =>
  new Library([...filler, ...Object.entries(docs).map(([path, text]) => parseDoc(path, text))]);

describe("search", () => {
  it("reads all the docs when they fit, the best first", () => {
    const library = new Library([
      parseDoc("a.md", "We sell lamps."),
      parseDoc("b.md", "Refunds take 4 days."),
    ]);
    expect(linesOf(find(library, ["Your refund is coming."]))).toEqual([
      "Refunds take 4 days.",
      "We sell lamps.",
    ]);
  });

  it("stays within 20,000 characters, context included, however long the reply", () => {
    const { passages } = find(new Library(filler), prose(3, 200).split("\n\n"));
    const size = passages.reduce(
      (sum, { headings, sentences }) => sum + headings.join("").length + sentences[0].text.length,
      0,
    );
    expect(size).toBeGreaterThan(6000);
    expect(size).toBeLessThanOrEqual(20_000);
  });

  it("gives each sentence, the customer and the facts a share", () => {
    const library = withDocs({
      "a.md": "Engraving is free.",
      "b.md": "Wrapping is $2.",
      "c.md": "Norway pays duty.",
    });
    const reply = [...prose(1, 8).split("\n\n"), "We engrave it."];
    expect(linesOf(find(library, reply, { customer: "Can you wrap it?" }))).toEqual(
      expect.arrayContaining(["Engraving is free.", "Wrapping is $2."]),
    );
    expect(linesOf(find(library, ["It is a lamp."], { facts: { country: "Norway" } }))).toContain(
      "Norway pays duty.",
    );
  });

  it.each(["Kiln Handbook", "KH-7"])("brings the exception that names a found doc as %s", (name) => {
    const library = withDocs({
      "rule.md": `---\nid: KH-7\ntitle: Kiln Handbook\n---\nA lamp is engraved at the depot in 9 days.\n\n${prose(2, 30)}`,
      "exception.md": `## Why\n\nThis overrides the ${name}.\n\n## What\n\nNorway waits a fortnight.`,
    });
    expect(linesOf(find(library, ["We engrave your lamp at the depot."]))).toContain(
      "Norway waits a fortnight.",
    );
  });

  it("brings a small doc that disagrees with a long one", () => {
    const long = Array.from(
      { length: 200 },
      (_, at) => `## Style ${at}\n\nEngraving in this style is done by hand at our works.`,
    );
    const library = withDocs({
      "engraving.md": long.join("\n\n"),
      "macro.md": "Hello! Engraving by hand takes 3 days.",
    });
    expect(linesOf(find(library, ["Engraving is done by hand."]))).toContain(
      "Engraving by hand takes 3 days.",
    );
  });

  it("brings the neighbour of a strong hit", () => {
    const library = withDocs({ "a.md": "We engrave on request.\n\nExcept:\n\n- on Sundays" });
    expect(linesOf(find(library, ["We engrave it."]))).toContain("on Sundays");
  });

  it.each([
    ["We will reimburse you.", "Refunds are made in 4 days."],
    ["Nous vous remboursons sous peu.", "Refunds are made in 4 days."],
    ["Your parcel is on its way.", "Le colis est remis à la poste sous 2 jours."],
  ])("finds the rule for %s in other words", (reply, rule) => {
    expect(linesOf(find(withDocs({ "a.md": rule }), [reply]))[0]).toBe(rule);
  });

  it("brings the passages with values for a language that it cannot search in", () => {
    const found = find(withDocs({ "z.md": "Refunds take 4 days." }), [
      "El reembolso llega en una semana, gracias.",
    ]);
    expect(linesOf(found)).toContain("Refunds take 4 days.");
  });
});

describe("what a search gives", () => {
  const reply = fc
    .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 4 })
    .map((words) => [words.join(" ")]);
  const plain = new Library(filler);

  it("does not depend on the order or history of adding", () => {
    const order = fc.shuffledSubarray(filler, { minLength: filler.length });
    const property = fc.property(order, reply, (docs, sentences) => {
      const library = new Library(docs.map((doc, at) => parseDoc(doc.path, prose(at, 20))));
      library.put(parseDoc("gone.md", prose(1, 9)));
      find(library, sentences);
      for (const doc of docs) library.put(doc);
      library.remove("gone.md");
      expect(placesOf(find(library, sentences))).toEqual(placesOf(find(plain, sentences)));
    });
    fc.assert(property, { seed: 2, numRuns: 10 });
  });

  it("is untouched by docs that the asker may not see", () => {
    const property = fc.property(reply, reply, (secret, sentences) => {
      const library = new Library(filler, [
        { path: "lamp.pdf", cause: "", lastText: sentences[0], audience: ["legal"] },
      ]);
      library.put(
        parseDoc("secret.md", `## A\n\nThis overrides ${secret}.\n\n`.repeat(50), { audience: ["Legal"] }),
      );
      expect(placesOf(find(library, secret, { audience: ["legal"] })).join()).toContain("secret.md");
      expect(find(library, sentences, { audience: ["sales"] })).toEqual(find(plain, sentences));
      expect([library.count([]), library.list([]).length, library.get("secret.md", [])]).toEqual([
        30,
        30,
        undefined,
      ]);
    });
    fc.assert(property, { seed: 2, numRuns: 10 });
  });
});

describe("changes", () => {
  it("can be rehearsed on a view that leaves the library alone", () => {
    const library = withDocs({ "a.md": "Engraving is $2." });
    const view = library.withDoc(parseDoc("a.md", "Engraving is $3."));
    expect(linesOf(find(view, ["Engraving"]))).toEqual(["Engraving is $3."]);
    expect(linesOf(find(library, ["Engraving"]))).toEqual(["Engraving is $2."]);
    expect(() => view.remove("a.md")).toThrow("read-only");
  });

  it("keep the old version whole while a long doc is indexed in turns", async () => {
    const library = withDocs({ "a.md": "Engraving is $2." });
    const putting = library.putInTurns(parseDoc("a.md", `Engraving is $3.\n\n${prose(1, 20_000)}`));
    await new Promise(setImmediate);
    expect(linesOf(find(library, ["Engraving"]))).toEqual(["Engraving is $2."]);
    await putting;
    expect(linesOf(find(library, ["Engraving"]))[0]).toBe("Engraving is $3.");
  });
});

it("knows the docs' addresses however they are written, within the audience", () => {
  const library = new Library([
    parseDoc("a.md", "Ring 01632 960 001 or [write](mailto:Desk@lamps.example).<!-- old@lamps.example -->"),
    parseDoc("b.md", "Ask law@lamps.example.", { audience: ["legal"] }),
  ]);
  const known = [
    "+44 1632 960001",
    "desk@lamps.example",
    "old@lamps.example",
    "law@lamps.example",
    "k@lamps.example",
  ];
  expect(known.map((address) => library.mentions(address, []))).toEqual([true, true, false, false, false]);
});

describe("an unreadable doc", () => {
  const lastText = "# Engraving\n\nLetters are cut by hand within 9 days.";
  it.each([
    ["Warranty Policy (scanned) 2031.pdf", undefined, "The guarantee lasts 2 years.", true],
    ["Warranty Policy (scanned) 2031.pdf", undefined, "Our policy is to refund in 2031.", false],
    ["garantie.pdf", undefined, "The warranty lasts 2 years.", true],
    ["warranty/scan001.pdf", undefined, "The warranty lasts 2 years.", true],
    ["gift-cards.pdf", undefined, "Gift cards never expire.", true],
    ["gift-cards.pdf", undefined, "The refund goes to your card.", false],
    ["shipping.pdf", undefined, "Return it within 9 days of delivery.", false],
    ["7.md", lastText, "We cut the letters by hand in a week.", true],
    ["7.md", lastText, "Refunds are made within 9 days.", false],
  ])("%s, against %#", (path, text, reply, matched) => {
    const library = new Library(filler, [{ path, cause: "", lastText: text, audience: [] }]);
    expect(find(library, [reply]).unreadable).toHaveLength(Number(matched));
  });

  it("lowers a long reply only when one of its statements is on its subject", () => {
    const reply = [
      "Thanks for writing, and sorry that the lamp arrived with a cracked shade.",
      "Photograph the damage, wrap the base in its original foam and print the label from our letter.",
      "A courier collects the parcel by hand, and the refund follows once the warehouse has inspected it.",
    ];
    const library = new Library(filler, [
      { path: "7.md", cause: "", lastText, audience: [] },
      {
        path: "8.md",
        cause: "",
        lastText: "A courier collects each parcel for the warehouse.",
        audience: [],
      },
      { path: "9.md", cause: "", lastText: "Staff print a letter for visitors.", audience: [] },
    ]);
    expect(find(library, reply).unreadable.map(({ path }) => path)).toEqual(["8.md"]);
  });
});
