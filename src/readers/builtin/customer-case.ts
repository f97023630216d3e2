import type { Answer } from "../../engine/answer.js";
import { compare } from "../../engine/compare.js";
import { detectLanguage } from "../../language/languages.js";
import { SPEECH, type Speech } from "../../language/speech.js";
import { type FoundValue, findValues } from "../../language/values.js";
import type { ReadRequest } from "../reader.js";
import { type CaseEvidence, evidenceOf, type Fact, factAsEvidence } from "./evidence.js";

/** What is known of the customer's case, in the language of the reply. */
export class CustomerCase {
  readonly speech: Speech;
  readonly facts: Fact[];
  readonly customer: string;
  readonly reply: string;
  /** The reply's. */
  readonly values: FoundValue[];
  /** The values in the facts and the customer's message. */
  readonly amounts: { answer: Answer; source: "facts" | "customer"; text: string }[];
  readonly concepts: { customer: string[]; facts: string[]; all: ReadonlySet<string> };
  /** Of the names in the message and the reply, past any greeting. */
  readonly names: string[];
  /** The most trusted first. */
  readonly evidenceList: CaseEvidence[];

  constructor({ reply, customer, facts, passages }: ReadRequest) {
    const docs = passages[0]?.sentences.map(({ text }) => text).join(" ") ?? "";
    const speech = SPEECH[detectLanguage(reply) ?? detectLanguage(customer) ?? detectLanguage(docs) ?? "en"];
    this.speech = speech;
    this.reply = reply;
    this.customer = customer;
    this.values = findValues(reply, speech.language);
    this.facts = Object.entries(facts).map(([written, value]) => {
      const name = written.replace(/_/g, " ");
      return { name, value, answer: valueUnder(name, value, speech) };
    });
    this.amounts = [
      ...this.facts.flatMap(({ name, value, answer }) =>
        answer ? [{ answer, source: "facts" as const, text: `${name}: ${value}` }] : [],
      ),
      ...findValues(customer, speech.language).map(({ answer }) => ({
        answer,
        source: "customer" as const,
        text: answer.text,
      })),
    ];
    const [ofCustomer, ofFacts] = [
      speech.concepts(customer),
      speech.concepts(Object.values(facts).join(". ")),
    ];
    const all = new Set([...speech.concepts(reply), ...ofCustomer, ...ofFacts]);
    this.concepts = { customer: ofCustomer, facts: ofFacts, all };
    const bodies = [customer, reply].map(
      (text) => speech.after("greeting", text)?.replace(/^[^,.!]{0,30}/, "") ?? text,
    );
    this.names = speech.concepts(
      bodies
        .join(". ")
        .match(/(?<=\p{Ll} )\p{Lu}\p{L}+/gu)
        ?.join(" ") ?? "",
    );
    this.evidenceList = [
      ...this.facts.map((fact) => factAsEvidence(fact, speech)),
      evidenceOf("customer", customer, speech),
      evidenceOf("reply", reply, speech),
    ];
  }

  isFact(value: Answer): boolean {
    return this.facts.some(({ answer }) => answer && compare(value, answer) === "same");
  }

  /** An address that the customer gave, or that is masked because no doc has it. */
  isCustomers(value: Answer): boolean {
    const given = [this.customer, ...this.facts.map((fact) => fact.value)];
    return value.text.startsWith("[") || given.some((text) => text.includes(value.text));
  }
}

/** The one value in `words`. A bare number takes its unit from `name`, as under the heading "Price (€)". */
export function valueUnder(name: string, words: string, { language }: Speech): Answer | undefined {
  const [found, another] = findValues(words, language);
  if (another) return undefined;
  if (!/^[\d.,\s–-]+$/.test(words) || found?.answer.kind === "date") return found?.answer;
  const tokens = name.match(/\p{L}+|[$€£%]/gu) ?? [];
  for (const [index, token] of tokens.entries()) {
    const [united] = findValues(`${words.trim()} ${token} ${tokens[index + 1] ?? ""}`, language);
    if (united?.answer.kind === "quantity" && united.answer.dimension !== "count") return united.answer;
  }
  return found?.answer;
}
