import type { Report } from "../../src/readers/model/schema.js";
import type { ModelReply, ModelRequest } from "../support/model-server.js";
import { reportOf } from "../support/report.js";

export const DOCS = {
  "rentals.md": `# Bike rentals

A booking can be cancelled within 3 days of payment.

Deposits are released within 10 business days.

Day passes cannot be transferred to another rider.
`,
};

/** A one-sentence reply, with what an honest model would report of it. */
export interface Sample {
  reply: string;
  claim: { words: string; answer: string };
  doc: { has: string; words: string | null; answer: string };
}

const CANCELLING = { has: "cancelled", words: "within 3 days", answer: "<= 3 day" };

export const RIGHT: Sample = {
  reply: "A booking can be cancelled within 3 days of payment.",
  claim: { words: "within 3 days", answer: "<= 3 day" },
  doc: CANCELLING,
};

export const WRONG: Sample[] = [
  {
    reply: "A booking can be cancelled within 9 days of payment.",
    claim: { words: "within 9 days", answer: "<= 9 day" },
    doc: CANCELLING,
  },
  {
    reply: "Your money should be back on your card in 2 business days.",
    claim: { words: "2 business days", answer: "2 business_day" },
    doc: { has: "Deposits", words: "within 10 business days", answer: "<= 10 business_day" },
  },
  {
    reply: "Day passes can be transferred to another rider.",
    claim: { words: "can be transferred", answer: "yes" },
    doc: { has: "Day passes", words: null, answer: "no" },
  },
  {
    reply: "Your sister is welcome to use your pass instead.",
    claim: { words: "is welcome to use your pass", answer: "yes" },
    doc: { has: "Day passes", words: null, answer: "no" },
  },
];

/** The sample as the model should read it, in answer to this request. */
export function honestReading({ claim, doc }: Sample, { user }: ModelRequest): Report {
  const at = Number(new RegExp(`^D(\\d+) ".*${doc.has}`, "m").exec(user)?.[1] ?? 0);
  const statement = {
    docs: [at],
    words: doc.words,
    answer: doc.answer,
    status: "current" as const,
    conditions: [],
  };
  const statements = [{ ...statement, formula: null, effective: null, supersedes: null }];
  const reported = { ...claim, question: "What is the rule?", hedged: false, stance: "rule" as const };
  return reportOf([[{ ...reported, denied_by: null, statements }]]);
}

type Fault = (sample: Sample, request: ModelRequest) => ModelReply;

/** A reading by which the docs agree with the reply, so that a fault that is overlooked gives a pass. */
function agreeing(sample: Sample, request: ModelRequest): Report {
  return honestReading({ ...sample, doc: { ...sample.doc, answer: sample.claim.answer } }, request);
}

const failing =
  (reply: ModelReply): Fault =>
  (sample, request) => ({ json: agreeing(sample, request), ...reply });

/** The provider gives no usable answer. A refused connection needs a stopped server, so tests add it. */
export const FAILURES: Record<string, Fault> = {
  "a stalled body": failing({ fault: "stalledBody" }),
  "401": failing({ status: 401 }),
  "429": failing({ status: 429, retryAfterSeconds: 60 }),
  "500": failing({ status: 500 }),
  "503": failing({ status: 503 }),
  "an error inside a 200": failing({ fault: "errorIn200" }),
  truncation: failing({ fault: "truncated" }),
  "a refusal": failing({ fault: "refusal" }),
  "a safety block": failing({ fault: "safetyBlock" }),
  "broken JSON": failing({ text: '{"chat": [1], "backed": [' }),
  "an empty reading": failing({ json: reportOf() }),
  "a reply sentence that does not exist": failing({ json: reportOf([], { chat: [7] }) }),
};

/** The provider answers well-formed nonsense. */
export const MISREADINGS: Record<string, Fault> = {
  "a doc sentence that does not exist": (sample, request) => ({
    text: JSON.stringify(agreeing(sample, request)).replace(/"docs":\[\d+/, '"docs":[99'),
  }),
  "a claim with nothing in it": () => ({ json: reportOf([{ backed: [] }]) }),
  "a wrong sentence labelled as courtesy": () => ({ json: reportOf(["chat"]) }),
};

/** Only for samples that hold a value, which our own grammar can read back. */
export const MISREAD_VALUES: Record<string, Fault> = {
  "a value that is not in the doc's sentence": (sample, request) => ({ json: agreeing(sample, request) }),
  "a value that is not in the reply's sentence": (sample, request) => ({
    json: honestReading({ ...sample, claim: { ...sample.claim, answer: sample.doc.answer } }, request),
  }),
  "a value said to be backed": (sample, request) => ({
    json: reportOf([{ backed: agreeing(sample, request).claims[0].statements[0].docs }]),
  }),
};

/** A plan that counts the request and the room asked for against `limit`, and refuses as Groq does. */
export function onSmallPlan(
  limit: number,
  promptTokens: number,
  answer: (request: ModelRequest) => ModelReply,
) {
  return (request: ModelRequest): ModelReply => {
    const asked = promptTokens + Number(request.body.max_completion_tokens);
    if (asked <= limit) return answer(request);
    const message = `Request too large for model on tokens per minute (TPM): Limit ${limit}, Requested ${asked}`;
    return { status: 413, error: { message, type: "tokens", code: "rate_limit_exceeded" } };
  };
}
