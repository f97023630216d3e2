import type { Answer, Comparison, Contact, Options } from "./answer.js";
import { compareQuantities } from "./compare-quantities.js";
import { compareDates, compareTimes } from "./compare-times.js";
import { fold } from "./words.js";

/** How an answer that was given stands against the docs' answer. The rules never look further in. */
export function compare(given: Answer, docs: Answer): Comparison {
  if (given.kind === "quantity" && docs.kind === "quantity") return compareQuantities(given, docs);
  if (given.kind === "yesNo" && docs.kind === "yesNo") return given.yes === docs.yes ? "same" : "differs";
  if (given.kind === "options" && docs.kind === "options") return compareOptions(given, docs);
  if (given.kind === "time" && docs.kind === "time") return compareTimes(given, docs);
  if (given.kind === "date" && docs.kind === "date") return compareDates(given, docs);
  if (given.kind === "contact" && docs.kind === "contact") return compareContacts(given, docs);
  return denies(given, docs) || denies(docs, given) ? "differs" : "maybe";
}

/** "There is no such fee" against "$5". */
function denies(a: Answer, b: Answer): boolean {
  return a.kind === "yesNo" && !a.yes && b.kind === "quantity" && (b.upTo ?? b.amount) > 0;
}

function compareOptions(given: Options, docs: Options): Comparison {
  const [named, listed] = [new Set(given.options.map(nameOf)), new Set(docs.options.map(nameOf))];
  if (given.whole && [...listed].some((option) => !named.has(option))) return "differs";
  if ([...named].every((option) => listed.has(option))) return "same";
  return docs.whole ? "differs" : "maybe";
}

/** Signs can be all that tells two options apart: "Pro" and "Pro+". */
function nameOf(option: string): string {
  return fold(option) + (option.match(/[+#★☆]/g) ?? []).join("");
}

function compareContacts(given: Contact, docs: Contact): Comparison {
  const [a, b] = [readAddress(given.address), readAddress(docs.address)];
  // Giving a phone number does not contradict a doc that gives an e-mail address.
  if (a.channel !== b.channel) return "maybe";
  if (a.key === b.key) return "same";
  return a.key.startsWith(`${b.key}/`) || b.key.startsWith(`${a.key}/`) ? "maybe" : "differs";
}

function readAddress(address: string): { channel: "email" | "phone" | "link"; key: string } {
  const bare = address
    .trim()
    .toLowerCase()
    .replace(/^(mailto:|tel:|https?:\/\/)?(www\.)?/, "")
    .replace(/\/$/, "");
  if (/^\[email |^[^/]+@/.test(bare)) return { channel: "email", key: bare };
  if (bare.startsWith("[phone ")) return { channel: "phone", key: bare };
  // The last nine digits are the same with or without a country code.
  if (/^[\d\s()+.-]+$/.test(bare)) return { channel: "phone", key: bare.replace(/\D/g, "").slice(-9) };
  return { channel: "link", key: bare };
}
