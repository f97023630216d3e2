import type { Doc, DocSentence, Passage } from "../../docs/doc.js";
import type { Span } from "../../engine/reading.js";
import { maskSecrets } from "../../language/masking.js";
import { splitSentences } from "../../language/sentences.js";
import type { ReadRequest } from "../reader.js";

export interface DocLine extends DocSentence {
  doc: Doc;
}

export interface CaseLine {
  source: "facts" | "customer" | "reply";
  text: string;
  fact?: { fact: string; value: string };
}

/** A request as numbered lines. The model points at them, so it has no quote to miscopy. */
export interface Sheet {
  text: string;
  reply: Map<string, Span & { text: string }>;
  docs: Map<string, DocLine>;
  /** The F, C and R lines: whatever can settle a condition. */
  case: Map<string, CaseLine>;
}

/** Quoted and on one line, so that no text can pose as a line number or a heading. */
export function asData(text: string): string {
  return JSON.stringify(text.replace(/[\s\u0085]+/g, " ").trim());
}

export function layOut({ reply, customer, facts, passages }: ReadRequest): Sheet {
  const docs = new Map<string, DocLine>();
  const lines = ["# Docs", ...layOutDocs(passages, docs)];
  const caseLines = new Map<string, CaseLine>();
  const section = (title: string, letter: string, items: CaseLine[]): void => {
    lines.push("", `# ${title}`);
    items.forEach((item, index) => {
      caseLines.set(`${letter}${index + 1}`, item);
      lines.push(`${letter}${index + 1} ${asData(item.text)}`);
    });
  };

  const sentencesOf = (text: string): (Span & { text: string })[] =>
    splitSentences(text).map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
  const replyLines = sentencesOf(reply);
  // Sorted, so that the same check is the same request.
  const pairs = Object.entries(facts).sort(([a], [b]) => (a < b ? -1 : 1));
  section(
    "Facts",
    "F",
    pairs.map(([fact, value]) => ({ source: "facts", text: `${fact}: ${value}`, fact: { fact, value } })),
  );
  section(
    "Customer",
    "C",
    sentencesOf(customer).map(({ text }) => ({ source: "customer", text })),
  );
  section(
    "Reply",
    "R",
    replyLines.map(({ text }) => ({ source: "reply", text })),
  );

  const numbered = new Map(replyLines.map((line, index) => [`R${index + 1}`, line]));
  return { text: lines.join("\n"), reply: numbered, docs, case: caseLines };
}

/** In the docs' own order, each sentence once, whatever order search found them in. */
function layOutDocs(passages: Passage[], numbered: Map<string, DocLine>): string[] {
  const shown = (text: string): string => asData(maskSecrets(text));
  const lines: string[] = [];
  for (const path of [...new Set(passages.map(({ doc }) => doc.path))].sort()) {
    const own = passages.filter(({ doc }) => doc.path === path);
    const { doc } = own[0] as Passage;
    lines.push("", `Doc ${shown(path)} titled ${shown(doc.meta.title)}`);
    let current = "";
    for (const { sentence, under } of sentencesIn(own)) {
      if (under !== current) lines.push(`Under ${shown(under || doc.meta.title)}`);
      current = under;
      const id = `D${numbered.size + 1}`;
      numbered.set(id, { ...sentence, doc });
      lines.push(`${id} ${shown(sentence.text)}`);
    }
  }
  return lines;
}

function sentencesIn(passages: Passage[]): { sentence: DocSentence; under: string }[] {
  const byPlace = new Map<string, { sentence: DocSentence; under: string }>();
  const add = (sentence: DocSentence, under: string): void => {
    byPlace.set(`${sentence.start} ${sentence.text}`, { sentence, under });
  };
  for (const sentence of passages.flatMap(({ status }) => status)) add(sentence, "");
  for (const { lead, sentences, headings } of passages) {
    for (const sentence of [...lead, ...sentences]) add(sentence, headings.join(" > "));
  }
  return [...byPlace.values()].sort((a, b) => a.sentence.start - b.sentence.start);
}
