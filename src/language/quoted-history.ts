import { signatureLines } from "./signature.js";

const ATTRIBUTION = /^(?:on|le) .{6,200}(?:wrote|a écrit) ?:$/i;
const DATE =
  /\b(?:19|20)\d\d\b|\b\d\d?[/.]\d\d?[/.]\d\d\b|\b\d\d?[:h]\d\d\b|\b\d\d? \p{L}{3}|\p{L}{3}\.? \d\d?\b/u;
const ADDRESS = /\S@\S|\[email \d+\]/;
const DIVIDER = /^(?:-{2,} ?(?:original message|message d'origine|message original) ?-{2,}|_{10,})$/i;
const HEADER = /^(from|de|sent|date|envoyé|to|à|cc|subject|objet) ?: ?\S/i;

/**
 * Turns what the agent is not saying now into spaces, so that offsets still hold: earlier messages
 * below the reply, and the name, title and addresses of a signature. A `>` line with no dated
 * attribution is the agent quoting something to the customer, and stays to be checked.
 */
export function blankQuotedHistory(text: string): string {
  const lines = text.split("\n");
  const { history, signature } = linesLeftOut(lines);
  const blanked = lines
    .map((line, place) => (history.has(place) || signature.has(place) ? " ".repeat(line.length) : line))
    .join("\n");
  // A draft that is all quotation is what the agent means to say.
  return blanked.trim() ? blanked : text;
}

/** Whether earlier messages were left out of the check, which the agent should be told. */
export function hasQuotedHistory(text: string): boolean {
  const lines = text.split("\n").map((line) => line.trim());
  const history = historyLines(lines);
  return history.size > 0 && lines.some((line, place) => line && !history.has(place));
}

/** The masked addresses and phone numbers in a signature: those that the docs do not give. */
export function unknownInSignature(maskedText: string): string[] {
  const lines = maskedText.split("\n");
  return [...linesLeftOut(lines).signature].flatMap(
    (place) => lines[place]?.match(/\[(?:email|phone) \d+\]/g) ?? [],
  );
}

function linesLeftOut(lines: string[]): { history: Set<number>; signature: Set<number> } {
  const trimmed = lines.map((line) => line.trim());
  const history = historyLines(trimmed);
  return {
    history,
    signature: signatureLines(trimmed.map((line, place) => (history.has(place) ? "" : line))),
  };
}

function historyLines(lines: string[]): Set<number> {
  const history = new Set<number>();
  for (let first = 0; first < lines.length; first++) {
    const end = startsHeaders(lines, first) ? lines.length : endOfQuotation(lines, first);
    for (let place = first; place < end; place++) history.add(place);
    first = Math.max(first, end - 1);
  }
  return history;
}

/** A mail program's From, Sent, To and Subject lines. All that follows them is the earlier message. */
function startsHeaders(lines: string[], first: number): boolean {
  const divided = DIVIDER.test(lines[first] ?? "");
  if (!divided && !/^(?:from|de) ?:/i.test(lines[first] ?? "")) return false;
  const following = lines.slice(first + Number(divided), first + 12).filter(Boolean);
  const count = following.findIndex((line) => !HEADER.test(line));
  const headers = count < 0 ? following : following.slice(0, count);
  const has = (name: RegExp): boolean => headers.some((line) => name.test(line));
  // From, To and Date alone could be a journey or a parcel.
  return (
    has(/^(?:from|de)\b/i) && headers.length >= (divided ? 2 : 3) && (divided || has(/^(?:subject|objet)/i))
  );
}

/** The line after "On <date>, <someone> wrote:" and what it quotes; `first` when there is none. */
function endOfQuotation(lines: string[], first: number): number {
  const line = lines[first] ?? "";
  const wrapped = !ATTRIBUTION.test(line);
  const attribution = wrapped ? `${line} ${lines[first + 1] ?? ""}` : line;
  if (!ATTRIBUTION.test(attribution) || !DATE.test(attribution)) return first;
  // "On 3 May my manager wrote:" is the agent speaking, not a mail program.
  if (
    /\b(?:you|your|we|our|i|my|vous|votre|nous|notre|je|ma|mon(?! ?[,.\d]| \p{L}{3} \d))\b(?! wrote)/iu.test(
      attribution.replace(/\S*@\S*/g, ""),
    )
  )
    return first;
  let end = first;
  for (let place = first + (wrapped ? 2 : 1); place < lines.length; place++) {
    if (lines[place]?.startsWith(">")) end = place + 1;
    else if (lines[place]) break;
  }
  // Copying from a mail program drops the marks, but not the time and the sender's address.
  const fromMailProgram = ADDRESS.test(attribution) && /\d[:h]\d\d/.test(attribution);
  return end === first && fromMailProgram ? lines.length : end;
}
