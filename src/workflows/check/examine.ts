import { createHash } from "node:crypto";
import type { Passage } from "../../docs/doc.js";
import type { Found } from "../../docs/library.js";
import type { Circumstances } from "../../engine/cautions.js";
import type { SavedReading } from "../../engine/check-record.js";
import { type Judgement, judge } from "../../engine/judge.js";
import type { Part, Reading } from "../../engine/reading.js";
import { holdingLine } from "../../language/holding-line.js";
import { LANGUAGES } from "../../language/languages.js";
import { sensitiveIn } from "../../language/masking.js";
import { blankQuotedHistory } from "../../language/quoted-history.js";
import { splitSentences } from "../../language/sentences.js";
import type { CheckContext } from "./input.js";

/** One text, searched, read and judged. */
export interface Examined {
  found: Found;
  saved: SavedReading;
  judgement: Judgement;
}

/** An `earlier` reading of the same text is used again while its passages are unchanged. */
export async function examine(reply: string, about: CheckContext, earlier?: SavedReading): Promise<Examined> {
  if (earlier) {
    const found = search(earlier.searched, about);
    if (fingerprint(found.passages) === earlier.fingerprint) return judged(earlier, found, about);
  }
  const found = search(reply, about);
  const { customer, facts } = about;
  const { passages } = found;
  const outcome = await about.reader.read({ reply: blankQuotedHistory(reply), customer, facts, passages });
  const reading: Reading = { ...outcome.reading, parts: outcome.reading.parts.map(markHoldingLine) };
  return judged(
    { ...outcome, reading, reply, searched: reply, fingerprint: fingerprint(passages) },
    found,
    about,
  );
}

export function judged(saved: SavedReading, found: Found, about: CheckContext): Examined {
  return { found, saved, judgement: judge(saved.reading, circumstancesOf(saved, found, about)) };
}

export function circumstancesOf(saved: SavedReading, found: Found, about: CheckContext): Circumstances {
  return {
    docs: new Map(found.passages.map(({ doc }) => [doc.path, doc.meta])),
    at: about.at,
    sensitive: sensitiveIn(saved.reply),
    unreadable: found.unreadable.map(({ path }) => path),
    audienceUnknown: about.audienceUnknown,
    limited: saved.reader.limited,
  };
}

function search(reply: string, { library, customer, facts, audience }: CheckContext): Found {
  const text = blankQuotedHistory(reply);
  const sentences = splitSentences(text).map(({ start, end }) => text.slice(start, end));
  return library.find({ sentences, customer, facts, audience });
}

function fingerprint(passages: Passage[]): string {
  const places = passages.map(
    ({ doc, sentences }) => `${doc.path} ${doc.hash} ${sentences.map(({ start }) => start)}`,
  );
  return createHash("sha256").update(places.sort().join("\n")).digest("hex");
}

function markHoldingLine(part: Part): Part {
  const wordForWord = LANGUAGES.some((language) => part.text.endsWith(holdingLine(language)));
  return wordForWord && part.kind === "followUp" ? { ...part, kind: "holding" } : part;
}
