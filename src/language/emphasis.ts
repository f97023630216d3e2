/** A pair of marks, and the words between them. Tildes are not among them: struck-out words would read as meant. */
export const EMPHASIS =
  /(?<=^|[\s("'>])(\*{1,3}|_)(?![\s*]|(?<=_)_)([^\n]{0,400}?[^\s*])\1(?=$|[\s.,;:!?)"'<])/g;

const OTHER_MARKS = /`|<\/?(?:b|i|u|em|strong|code|span|mark)>/gi;

/** The text without the marks of bold, italics and code, and where each character stands in the original. */
export function withoutMarks(text: string): { text: string; offsets: number[] } {
  const isMark = new Uint8Array(text.length);
  for (const { 0: mark, index } of text.matchAll(OTHER_MARKS)) isMark.fill(1, index, index + mark.length);
  for (const { 0: whole, 1: mark = "", index } of text.matchAll(EMPHASIS)) {
    const end = index + whole.length;
    isMark.fill(1, index, index + mark.length).fill(1, end - mark.length, end);
  }
  const offsets = [...isMark.keys()].filter((at) => !isMark[at]);
  return { text: offsets.map((at) => text[at]).join(""), offsets };
}
