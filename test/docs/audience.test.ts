import { describe, expect, it } from "vitest";
import { parseDoc } from "../../src/docs/parse.js";
import { readFile } from "../../src/docs/read-file.js";
import { maySee } from "../../src/engine/doc-meta.js";

const read = (top: string) => readFile("a.md", Buffer.from(`${top}\n\n# Credits\n\nThe cap is $90.\n`));

describe("an audience", () => {
  it.each([
    "---\naudience: #leads\n---",
    "---\naudience:\n  - #leads\n---",
    "---\naudience:\n- @leads\n---",
    "---\naudience: [#leads]\n---",
    "---\naudience: leads # not #all\n---",
    "----\naudience: leads\n----",
    "—\naudience: leads\n—",
    "–––\r\naudience: leads\r\n–––",
    "<!-- lint off -->\n\n---\naudience: leads\n---",
    '+++\naudience = ["leads"]\n+++',
    '+++\ntitle = "A"\n[params]\naudience = "leads"\n+++',
    "---\nsummary: a\nsummary: b\ntags: [open\naudience: leads\n---",
  ])("is understood in %j", async (top) => {
    expect((await read(top)).docs.map(({ meta }) => meta.audience)).toEqual([["leads"]]);
  });

  it.each([
    "---\naudience: # leads only\n---",
    "---\naudience leads\n---",
    "---\ntitle: A\naudience:leads\n---",
    "---\naudience: everyone\naudience: leads\n---",
    "---\nsummary: a\n  audience: leads\n---",
    "---\nverified: 03/04/2031\naudience:\n  [leads]\n---",
    "+++\naudience = leads\n+++",
    "# Title\n\n---\naudience: leads\n---",
    "audience: leads\n---",
    '{\n  "audience": ["leads"]\n}',
    "<!-- audience: leads -->",
    "---\naudience： leads\n---",
    "```yaml\naudience: leads\n```",
    "```yaml\n---\naudience: leads\n---\n```",
  ])("closes the doc, name and all, in %j", async (top) => {
    const { docs, unreadable } = await read(top);
    expect([docs, unreadable.map((doc) => maySee(["agents"], doc))]).toEqual([[], [false]]);
  });

  it.each([
    "---\naudience:\n---",
    "---\naudience: []\n---",
    "# Notes\n\nAudience: new agents",
    "---\ndescription: >\n  Audiences are lists of people.\n---",
  ])("restricts nothing in %j", async (top) => {
    expect((await read(top)).docs.map(({ meta }) => meta.audience)).toEqual([[]]);
  });
});

it.each([
  ["a.md", "draft: true", true],
  ["a.md", "published: false", true],
  ["a.md", "status: Archived", true],
  ["_drafts/a.md", "title: A", true],
  ["help/Archive 2029/a.md", "title: A", true],
  ["archive/a.md", "outdated: false", false],
  ["archive-a-project/a.md", "draft: false", false],
  ["drafts.md", "status: live", false],
])("takes %s with %j as outdated: %s", (path, line, outdated) => {
  expect(parseDoc(path, `---\n${line}\n---\nText.`).meta.outdated).toBe(outdated);
});
