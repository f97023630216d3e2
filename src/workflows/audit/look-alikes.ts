import type { Doc } from "../../docs/doc.js";
import { fencedBlocks, holdsProse } from "../../docs/markup/code.js";
import { overlaps } from "../../engine/words.js";
import type { QuotedStatement } from "../check/propose-fix/statements.js";

// Sentences that differ as a contradiction would, and yet can both be true.

/** The domains that RFC 2606 keeps for examples. */
const EXAMPLE_ADDRESS = /[@.]example\.(?:com|net|org)$/i;
/** People also fence the wording of a reply. */
const WHOLE_SENTENCE = /^\p{Lu}[^=_{}]*[\p{L}\d][.!]$/u;

/** Sample code and output show one case, two links may both work, and an example address is nobody's. */
export function isIllustration(side: QuotedStatement, { text }: Doc): boolean {
  const { value } = side;
  if (value.kind === "contact" && (isLink(value.address) || EXAMPLE_ADDRESS.test(value.address))) return true;
  if (WHOLE_SENTENCE.test(side.quote)) return false;
  return fencedBlocks(text).some((fence) => overlaps(fence, side) && !holdsProse(text, fence));
}

function isLink(address: string): boolean {
  return !address.includes("@") && /\p{L}\.\p{L}|:\/\//u.test(address);
}

/** Each is about a named thing that the other never mentions, so the same sentence means another thing in each. */
export function areOnOtherThings(a: Doc, b: Doc): boolean {
  return hasOwnName(a, b) && hasOwnName(b, a);
}

/** A word of the title is a name when the doc also gives it a capital inside a sentence. */
function hasOwnName(doc: Doc, other: Doc): boolean {
  const elsewhere = `${other.meta.title} ${other.text}`.toLowerCase();
  const sentences = doc.text.replace(/^(?:#|title:).*/gm, "");
  return (doc.meta.title.match(/\p{Lu}[\p{L}\d]+/gu) ?? []).some(
    (name) =>
      !elsewhere.includes(name.toLowerCase()) &&
      new RegExp(`(?<!\\p{L})\\p{Ll}+ ${name}(?![\\p{L}\\d])`, "u").test(sentences),
  );
}
