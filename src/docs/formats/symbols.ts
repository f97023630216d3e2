/** A symbol font draws these in place of letters. */
const SYMBOL_FONTS: [RegExp, Record<string, string>][] = [
  [/wingdings[ -]?2/i, { P: "✓", O: "✗", R: "☑", Q: "✗", S: "✗", T: "✗", "£": "☐", "*": "☐" }],
  [
    /wingdings(?![ -]?3)/i,
    { ü: "✓", û: "✗", þ: "☑", ý: "✗", x: "☒", "¨": "☐", o: "□", p: "□", q: "□", r: "□" },
  ],
  [/webdings|marlett/i, { a: "✓", r: "✗", c: "☐" }],
  [/^symbol/i, { Ö: "✓" }],
];

/** Word stores a symbol as its letter, or as that letter moved to U+F000. */
export function fromSymbolFont(text: string, font: string): string {
  const symbols = font ? SYMBOL_FONTS.find(([name]) => name.test(font))?.[1] : undefined;
  if (!symbols) return text;
  return text.replace(
    /[!-ÿ\uF021-\uF0FF]/g,
    (sign) => symbols[String.fromCharCode(sign.charCodeAt(0) & 0xff)] ?? sign,
  );
}

const MARK_IN_CELL = /(?<=\| )\*{0,2}([✓✔✅☑√🗸🗹☒☐□✗✘✕✖×❌❎🗴🗶🗷🗙])\uFE0F?\*{0,2}(?=[⁰¹²³⁴-⁹]{0,2} +\|)/gu;

/** A mark alone in a cell becomes Yes or No, and a line that opens with a box an item of a task list. */
export function withTicksAsWords(markdown: string): string {
  // A crossed box is a chosen one, unless the doc also has ticked ones.
  const crossedIsNo = markdown.includes("☑");
  // A plain square is a bullet, unless something is ticked.
  const hasTicks = /[☑☒🗹]/u.test(markdown);
  const isYes = (mark: string): boolean => /[✓✔✅☑√🗸🗹]/u.test(mark) || (mark === "☒" && !crossedIsNo);
  return markdown
    .replace(/^[> ]*\|.*/gm, (row) =>
      row.replace(MARK_IN_CELL, (_, mark: string) => (isYes(mark) ? "Yes" : "No")),
    )
    .replace(/^([> ]*)(?:[-+] )?([☐☑☒□◻🗹])\uFE0F?[ \t]*(?=\S)/gmu, (whole, margin: string, mark: string) =>
      /[□◻]/.test(mark) && !hasTicks ? whole : `${margin}- [${isYes(mark) ? "x" : " "}] `,
    );
}
