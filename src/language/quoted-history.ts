import { hasFreeText, headerLength } from "./mail-headers.js";
import { signatureLines } from "./signature.js";

interface History {
  /** Headers, and the earlier messages under them. */
  lines: Set<number>;
  /** An earlier message was left out. */
  hasQuote: boolean;
  /** A header stands over text that nothing shows to be old. */
  hasUnmarked: boolean;
}

/**
 * Turns what the agent is not saying now into spaces, so that offsets still hold: earlier messages,
 * and the name, title and addresses of a signature. Under a mail program's header, a line is old only if
 * it starts with `>` or repeats the `customer`'s message, since an answer may be typed below it. A `>` line
 * with no header is the agent quoting something to the customer, and stays to be checked.
 */
export function blankQuotedHistory(text: string, customer = ""): string {
  const lines = text.split("\n");
  const { history, signature } = linesLeftOut(lines, customer);
  const blanked = lines
    .map((line, place) => (history.lines.has(place) || signature.has(place) ? " ".repeat(line.length) : line))
    .join("\n");
  // A draft that is all quotation is what the agent means to say.
  return blanked.trim() ? blanked : text;
}

/** What the agent should be told about earlier messages in the draft. */
export function quotedHistoryIn(text: string, customer = ""): Omit<History, "lines"> {
  const { hasQuote, hasUnmarked } = linesLeftOut(text.split("\n"), customer).history;
  return { hasQuote: hasQuote && blankQuotedHistory(text, customer) !== text, hasUnmarked };
}

/** The masked addresses and phone numbers in a signature: those that the docs do not give. */
export function unknownInSignature(maskedText: string, customer = ""): string[] {
  const lines = maskedText.split("\n");
  return [...linesLeftOut(lines, customer).signature].flatMap(
    (place) => lines[place]?.match(/\[(?:email|phone) \d+\]/g) ?? [],
  );
}

function linesLeftOut(lines: string[], customer: string): { history: History; signature: Set<number> } {
  const trimmed = lines.map((line) => line.trim());
  const history = historyIn(trimmed, customer);
  return {
    history,
    signature: signatureLines(trimmed.map((line, place) => (history.lines.has(place) ? "" : line))),
  };
}

function historyIn(lines: string[], customer: string): History {
  const history: History = { lines: new Set(), hasQuote: false, hasUnmarked: false };
  for (let first = 0; first < lines.length; first++) {
    const body = first + headerLength(lines, first);
    if (body === first) continue;
    const end = endOfQuote(lines, body, customer);
    const hasQuote = lines.slice(body, end).some(Boolean);
    // With no earlier message under it, the header may be that of the agent's own e-mail.
    for (let place = first; place < end; place++)
      if (hasQuote || !hasFreeText(lines[place] ?? "")) history.lines.add(place);
    if (hasQuote) history.hasQuote = true;
    else if (end < lines.length && headerLength(lines, end) === 0) history.hasUnmarked = true;
    first = end - 1;
  }
  return history;
}

/** The customer's message counts only from its start and in order, so that a short "Yes" is not found in it. */
function endOfQuote(lines: string[], first: number, customer: string): number {
  let unquoted = customer.replace(/\s/g, "");
  for (let place = first; place < lines.length; place++) {
    const line = (lines[place] ?? "").replace(/\s/g, "");
    if (line.startsWith(">")) unquoted = "";
    else if (unquoted.startsWith(line)) unquoted = unquoted.slice(line.length);
    else return place;
  }
  return lines.length;
}
