import { describe, expect, it } from "vitest";
import { parseDoc } from "../../src/docs/parse.js";
import { readFile } from "../../src/docs/read-file.js";

const metaOf = (lines) => parseDoc("a.md", `---\n${lines}\n---\nText.`).meta;

describe("front matter", () => {
  it.each([
    ["id: 007", { id: "007" }],
    ["Title: Returns: EU", { title: "Returns: EU" }],
    ["owner: @sam # for now", { owner: "@sam" }],
    ["Owner Active: No", { ownerActive: false }],
    ["ownerActive: FAUX", { ownerActive: false }],
    ['OUTDATED: "yes"', { outdated: true }],
    ["kind: Release Notes", { kind: "release_note" }],
    ["verified: no", { verified: false }],
    ["last-verified: March 4th, 2031", { verified: "2031-03-04" }],
    ["updated: 1er août 2031", { updated: "2031-08-01" }],
    ["expires: 25/03/2031", { expires: "2031-03-25" }],
    ["expires: 3/25/31", { expires: "2031-03-25" }],
    ["expires: 04.04.2031", { expires: "2031-04-04" }],
    ["updated: 2031-03-04 10:00 +01:00", { updated: "2031-03-04T09:00:00.000Z" }],
    ["audience: @legal, ops", { audience: ["legal", "ops"] }],
    ["audience:\n  - legal", { audience: ["legal"] }],
    ["audience: everyone", { audience: [] }],
    ["layout: {wide: true}\nverified:", { title: "a", kind: "policy" }],
  ])("reads %j", (lines, meta) => {
    expect(metaOf(lines)).toMatchObject(meta);
  });

  it.each([
    ["verified: 03/04/2031", "could be 2031-04-03 or 2031-03-04"],
    ["expires: 2031-02-30", "is not a date"],
    ["outdated: partly", "true or false"],
    ["kind: memo", "one of policy"],
    ["audience: {a: b}", "list of groups"],
    ["id: a\nid: b", "is given twice"],
    ["title: [open", "broken front matter"],
  ])("refuses %j", (lines, message) => {
    expect(() => metaOf(lines)).toThrow(message);
  });

  it.each(["\r\n", "\r"])("is read after a byte order mark, with lines that end in %j", (end) => {
    const text = ["\uFEFF", "---", "id: A", "audience: ops", "---", "Text."].join(end);
    expect(parseDoc("a.md", text).meta).toMatchObject({ id: "A", audience: ["ops"] });
  });

  it("is not a rule above ordinary text", () => {
    expect(parseDoc("a.md", "---\nLamps are nice.\n\n---\n").meta.title).toBe("a");
  });

  it.each(["audience: [legal\n---", "audience: legal", "audience:\n- legal\nkind: x\n---"])(
    "keeps a doc restricted when broken as %j",
    async (lines) => {
      const { unreadable } = await readFile("a.md", Buffer.from(`---\n${lines}\nText.`));
      expect(unreadable).toMatchObject([{ audience: ["legal"] }]);
    },
  );
});

it.each([
  ["a.md", "<!-- x -->\n# The **big** rules", "The big rules"],
  ["returns/index.md", "Text.", "returns"],
  ["Fees 0123456789abcdef0123456789abcdef.md", "Text.", "Fees"],
])("finds a title for %s", (path, text, title) => {
  expect(parseDoc(path, text).meta.title).toBe(title);
});
