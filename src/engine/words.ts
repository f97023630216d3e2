import type { Span } from "./reading.js";

/** Lower case, with accents and punctuation gone, for matching names. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function unique<T>(items: readonly T[]): T[] {
  return [...new Set(items)];
}

/** Someone's words inside one of our sentences. */
export function quoted(text: string): string {
  const words = [...text.replace(/\s+/g, " ").replace(/[.!\s]+$/, "")];
  return `“${words.length > 80 ? `${words.slice(0, 79).join("")}…` : words.join("")}”`;
}
