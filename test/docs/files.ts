import { strToU8, zipSync } from "fflate";

export const zip = (files, level = 6) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, body]) => [path, typeof body === "string" ? strToU8(body) : body]),
    ),
    { level },
  );

export const run = (text, look = "") =>
  `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const paragraph = (runs, style = "Normal") =>
  `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr>${runs}</w:p>`;

export function wordTable(rows) {
  const cells = (row) => row.map((text) => `<w:tc>${paragraph(run(text))}</w:tc>`).join("");
  return `<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join("")}</w:tbl>`;
}

/** A block is XML, or an object of further parts by their names. */
export function docx(...blocks) {
  const spaces = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"
    xmlns:c="chart"`;
  const body = `<w:body>${blocks.filter((block) => typeof block === "string").join("")}</w:body>`;
  const parts = Object.assign({ document: body }, ...blocks.filter((block) => typeof block === "object"));
  return zip(
    Object.fromEntries(
      Object.entries(parts).map(([name, xml]) => [
        `word/${name}.xml`,
        `<w:${name} ${spaces}>${xml}</w:${name}>`,
      ]),
    ),
  );
}

/** A cell is text, a number and its format, `{ struck: text }`, or `{ xml }`: its attributes and content. */
export function xlsx(...sheets) {
  const strings = [];
  const codes = ["General", "General"];
  const cell = (value, place) => {
    if (value.xml) return `<c r="${place}" ${value.xml}</c>`;
    if (Array.isArray(value)) return `<c r="${place}" s="${codes.push(value[1]) - 1}"><v>${value[0]}</v></c>`;
    return `<c r="${place}" s="${value.struck ? 1 : 0}" t="s"><v>${strings.push(value.struck ?? value) - 1}</v></c>`;
  };
  const parts = sheets.map(({ rows, hiddenRow, hiddenColumn, merged }, at) => {
    const columns = hiddenColumn
      ? `<cols><col min="${hiddenColumn}" max="${hiddenColumn}" hidden="1"/></cols>`
      : "";
    const body = rows.map((row, y) => {
      const cells = row.map((value, x) => (value ? cell(value, `${"ABCDEF"[x]}${y + 1}`) : ""));
      return `<row r="${y + 1}" hidden="${y === hiddenRow}">${cells.join("")}</row>`;
    });
    const merges = merged ? `<mergeCells><mergeCell ref="${merged}"/></mergeCells>` : "";
    return [
      `xl/worksheets/${at}.xml`,
      `<worksheet>${columns}<sheetData>${body.join("")}</sheetData>${merges}</worksheet>`,
    ];
  });
  const each = (items, write) => items.map(write).join("");
  return zip({
    ...Object.fromEntries(parts),
    "xl/workbook.xml": `<workbook><sheets>${each(sheets, ({ state = "visible" }, at) => `<sheet name="Sheet${at}" state="${state}" r:id="r${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(sheets, (_, at) => `<Relationship Id="r${at}" Target="worksheets/${at}.xml"/>`)}</Relationships>`,
    "xl/sharedStrings.xml": `<sst>${each(strings, (text) => `<si><t>${text}</t></si>`)}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(codes, (code, at) => `<numFmt numFmtId="${at + 200}" formatCode='${code}'/>`)}</numFmts><fonts><font/><font><strike/></font></fonts><cellXfs>${each(codes, (_, at) => `<xf numFmtId="${at + 200}" fontId="${Number(at === 1)}"/>`)}</cellXfs></styleSheet>`,
  });
}

export const PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q";

/** Text at a place, in points from the top left. */
export const placed = (x, y, text, size = 11) => `BT /F ${size} Tf ${x} ${792 - y} Td (${text}) Tj ET`;

/** Each page is a list of things drawn. */
export function pdf(pages, trailer = "") {
  const font =
    "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/W<</Type/Font/Subtype/TrueType/BaseFont/Wingdings/Encoding/WinAnsiEncoding>>>>>>";
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${3 + at * 2} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((drawn, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources${font}/Contents ${4 + at * 2} 0 R>>`,
      `<</Length ${drawn.join("\n").length}>>\nstream\n${drawn.join("\n")}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  return strToU8(
    `${file}${table}trailer\n<</Size ${objects.length + 1}/Root 1 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`,
  );
}
