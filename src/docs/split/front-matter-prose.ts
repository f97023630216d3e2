import { splitSentences } from "../../language/sentences.js";
import type { DocSentence } from "../doc.js";
import { bodyStart, fieldsOf } from "../front-matter.js";
import { plainText } from "./inline.js";
import type { Paragraph } from "./outline.js";

const PROSE = /^(?:description|summary|intro(?:duction)?|excerpt|lead|subtitle|abstract|objective)$/i;
const LIMIT = /^(?:plans?|tiers?|editions?|availability|permissions|roles?)$/i;
const QUESTION = /^(?:q|question|title|name|heading)$/i;
const ANSWER = /^(?:a|answer|r[eé]ponse|text|content|body|description|details)$/i;

/** What a site shows of a page's front matter: its description, its plans, and lists of questions and answers. */
export function* frontMatterProse(text: string): Generator<Paragraph> {
  const head = text.slice(0, bodyStart(text));
  let from = 0;
  /** YAML may fold or escape a sentence, so it is found by its words. */
  const locate = (words: string, label = ""): DocSentence[] => {
    const parts = words.match(/[\p{L}\p{N}]+/gu)?.slice(0, 300) ?? [];
    const pattern = new RegExp(
      `[$€£]?${parts.join(String.raw`(?:\\n|[^\p{L}\p{N}]){1,80}`)}[%)]?[.!?]?`,
      "gu",
    );
    pattern.lastIndex = from;
    const found = parts.length > 0 && pattern.exec(head);
    if (!found) return [];
    from = pattern.lastIndex;
    const line = head.slice(0, found.index).split(/\r\n?|\n/).length;
    const hole = /\{[{%]|<%/.test(words);
    return [{ start: found.index, end: from, line, text: label + plainText(words), ...(hole && { hole }) }];
  };
  const sentencesIn = (value: string): DocSentence[] =>
    splitSentences(value).flatMap(({ start, end }) => locate(value.slice(start, end)));

  function* answersIn(value: unknown, depth: number): Generator<Paragraph> {
    if (!value || typeof value !== "object" || depth > 4) return;
    const fields = Object.entries(value);
    const [question, answer] = [QUESTION, ANSWER].map((key) => fields.find(([name]) => key.test(name))?.[1]);
    if (typeof question === "string" && typeof answer === "string") {
      yield { headings: [plainText(question).slice(0, 200)], lead: [], sentences: sentencesIn(answer) };
    } else for (const [, inner] of fields) yield* answersIn(inner, depth + 1);
  }

  const headings: string[] = [];
  for (const [key, value] of fieldsOf(text)) {
    from = Math.max(from, head.indexOf(`\n${key}`, from));
    const words = [value].flat().filter((item) => typeof item === "string");
    if (PROSE.test(key)) yield { headings, lead: [], sentences: words.flatMap(sentencesIn) };
    else if (LIMIT.test(key)) {
      yield {
        headings,
        lead: [],
        sentences: locate(words.join(", "), `${key}: `),
        callout: { kind: "Note" },
      };
    } else yield* answersIn(value, 0);
  }
}
