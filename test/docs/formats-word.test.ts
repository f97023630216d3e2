import { expect, it } from "vitest";
import { convert } from "../../src/docs/formats/convert.js";
import { docx, paragraph, run } from "./files.js";

const read = (...blocks) => convert({ format: "docx", bytes: docx(...blocks) });
const textOf = async (...blocks) => (await read(...blocks)).text.trim();
const style = (id, look, base = "") =>
  `<w:style w:type="character" w:styleId="${id}"><w:basedOn w:val="${base}"/><w:rPr>${look}</w:rPr></w:style>`;
const styles = {
  styles: [
    style("Aside", "<w:vanish/>"),
    style("Staff", "", "Aside"),
    style("Old", "<w:dstrike/>"),
    style("Up", '<w:vertAlign w:val="superscript"/>'),
    style("Loop", "", "Loop"),
  ].join(""),
};
const styled = (id) => `<w:rStyle w:val="${id}"/>`;

it.each([
  ["double strike", run("$9", "<w:dstrike/>") + run(" $4"), "~~$9~~ $4"],
  ["a strike by style", run("$9", styled("Old")) + run(" $4"), "~~$9~~ $4"],
  ["a hidden style's heir", run("$9", styled("Staff")) + run("$4", styled("Loop")), "$4"],
  ["a style turned off", run("$4", `${styled("Staff")}<w:vanish w:val="0"/>`), "$4"],
  ["a raised style", run("$4") + run("2", styled("Up")), "$4²"],
  ["lifted cents", run("$4") + run("75", '<w:position w:val="8"/>'), "$4.75"],
  ["a symbol font", run("&#xF0FB;", '<w:rFonts w:ascii="Wingdings"/>') + run(" R&amp;D"), "✗ R\\&D"],
  ["a symbol", `<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>${run(" Cash")}`, "- [ ] Cash"],
])("Word's %s is read as shown", async (_, runs, text) => {
  expect(await textOf(paragraph(runs), styles)).toBe(text);
});

it("a paragraph's style hides its text", async () => {
  expect(await textOf(paragraph(run("It is $9."), "Staff"), paragraph(run("It is $4.")), styles)).toBe(
    "It is $4.",
  );
});

it("a text box is read once, in either form", async () => {
  const box = `<w:txbxContent>${paragraph(run("Gold is free."))}</w:txbxContent>`;
  const drawing = `<w:drawing>${box}</w:drawing>`;
  const both = `<mc:AlternateContent><mc:Choice>${drawing}</mc:Choice>
    <mc:Fallback><w:pict><v:shape><v:textbox>${box}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent>`;
  for (const form of [drawing, both])
    expect(await textOf(paragraph(`${run("It is $4.")}<w:r>${form}</w:r>`))).toBe(
      "It is $4.\n\nGold is free.",
    );
});

it("a chart is named as left out", async () => {
  const chart = '<w:r><w:drawing><c:chart id="1"/></w:drawing></w:r>';
  expect((await read(paragraph(run("Fees") + chart))).leftOut).toEqual(["1 chart"]);
});

it.each([
  ["DRAFT", true],
  ["CONFIDENTIAL", undefined],
])("under the watermark %s, outdated is %s", async (words, outdated) => {
  const header1 = `<v:textpath on="t" string="${words}"/>`;
  expect((await read(paragraph(run("It is $4.")), { header1 })).outdated).toBe(outdated);
});
