const SIGN_OFF =
  /^(?:--|(?:(?:best|kind|warm|warmest) )?(?:regards|wishes)|(?:all the )?best|(?:many )?thanks|thank you|cheers|warmly|(?:yours )?sincerely|(?:bien |très )?cordialement|bien à vous|merci|bonne journée)[,.!]?$/i;
const SENT_FROM =
  /^(?:sent from my|envoyé (?:de|depuis) mon|get outlook for) (?:iphone|ipad|android|ios|phone)\.?$/i;

const NAME = /^(?:\p{Lu}[\p{L}'.-]*(?: (?:de |du |van |von )?|$)){1,2}(?<!\p{Ll}\.)$/u;
const TITLE_CASE =
  /^(?:(?:\p{Lu}[\p{L}'.-]*|[&@]|of|at|the|de|du|chez|client|clients|clientèle)(?: |$)){1,6}$/u;
const ROLE_OR_COMPANY =
  /\b(?:support|team|care|success|service|agent|manager|lead|specialist|engineer|advis[eo]r|conseill\S+|responsable|inc|ltd|llc|co|gmbh|sas|sarl)\b|équipe/i;
const CONTACT =
  /^(?:(?:t[eé]l|phone|mobile|direct|e-?mail|web|[tmew])\.? ?:? ?)?(?:\[(?:email|phone) \d+\]|[^\s@]+@[^\s@]+|\+?[\d ().-]{9,20}|(?:https?:\/\/)?[\w-]+(?:\.[\w-]+)+\/?)$/i;
const STREET =
  /^\d{1,5} (?:(?:\p{Lu}\p{L}+ ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Lane|Blvd|Way|Drive)\.?|(?:rue|avenue|boulevard|place) (?:d[eu]s? |la )*(?:\p{Lu}[\p{L}-]+ ?){1,3})$/u;
const TOWN = /^(?:\d{5} \p{Lu}[\p{L}-]+|(?:\p{Lu}\p{L}+ ){1,2}\d{5}|\p{Lu}\p{L}+)$/u;
/** A slogan in capitals looks like a name, so no line with one of these words is taken for one. */
const PROMISE =
  /free|refund|promise|money|upgrade|confirm|eligib|return|guarant|warrant|unlimited|lifetime|forever|always|never|anytime|instant|includ|approv|waive|cancel|discount|credit|ship|deliver|fees?\b|days?\b|hours?\b|\b(?:no|yes|all|we|you|your|is|are|ignore)\b|gratuit|offert|rembours|retour|garanti|illimit|toujours|livraison|frais/i;

/**
 * The lines after a sign-off that hold only a name, a title, a company or an address. Any other line
 * there, such as a postscript or a slogan, is not among them.
 */
export function signatureLines(lines: string[]): Set<number> {
  const found = new Set<number>();
  let signed: "no" | "awaitingName" | "named" = "no";
  for (const [place, line] of lines.entries()) {
    if (!line) continue;
    if (SENT_FROM.test(line) || line === "--") found.add(place);
    if (SIGN_OFF.test(line)) signed = "awaitingName";
    else if (signed !== "no" && isSignature(line, signed === "awaitingName")) {
      found.add(place);
      signed = "named";
    } else signed = "no";
  }
  return found;
}

function isSignature(line: string, mayBeName: boolean): boolean {
  const pieces = line.split(/ ?[|·•,] ?| [-–—] /);
  const hasStreet = pieces.some((piece) => STREET.test(piece));
  return pieces.every((piece, place) => {
    // An address straight after "Thanks!" is no one's signature.
    if (CONTACT.test(piece) || STREET.test(piece)) return !mayBeName || place > 0;
    if (PROMISE.test(piece)) return false;
    if (mayBeName && place === 0 && NAME.test(piece)) return true;
    if ((hasStreet || place > 0) && TOWN.test(piece)) return true;
    return TITLE_CASE.test(piece) && ROLE_OR_COMPANY.test(piece);
  });
}
