import type { Doc, DocSentence, Passage } from "../../docs/doc.js";
import type { Library } from "../../docs/library.js";
import type { Audience } from "../../engine/doc-meta.js";
import { unique } from "../../engine/words.js";
import { maskSecrets } from "../../language/masking.js";
import type { Reader } from "../../readers/reader.js";
import { yieldToEventLoop } from "../../util/event-loop.js";
import { type Contradiction, contradictionsIn } from "./contradictions.js";

/** About a long reply's worth, so that search has room for each sentence. */
const MODEL_PART = 1200;
const MODEL_CALLS_AT_ONCE = 3;

export interface AuditInput {
  library: Library;
  audience: Audience;
  at: Date;
  hasModel: boolean;
}

export interface AuditDeps {
  newReader(): Reader;
  onProgress?(done: number, total: number): void | Promise<void>;
  signal?: AbortSignal;
}

export interface Audit {
  docs: number;
  contradictions: Contradiction[];
  /** Parts that the model could not read, so that the built-in reader did. */
  limited: number;
}

/** A stretch of one doc, which is read as if it were a reply. */
export type AuditPart = Passage[];

/** The docs whose word an agent may take: not those that are outdated, or only announce something. */
export function docsInForce({ library, audience }: AuditInput): Doc[] {
  return library
    .list(audience)
    .filter(({ meta }) => !meta.outdated && meta.kind !== "slack" && meta.kind !== "release_note");
}

/** With a model, each part is one call. */
export function planAudit(input: AuditInput): AuditPart[] {
  const docs = docsInForce(input);
  if (docs.length < 2) return [];
  return docs.flatMap(({ path }) => {
    const parts: AuditPart[] = [];
    for (const passage of input.library.passagesOf(path)) {
      const last = parts.at(-1);
      if (input.hasModel && last && textOf([...last, passage]).length <= MODEL_PART) last.push(passage);
      else parts.push([passage]);
    }
    return parts;
  });
}

/** Finds statements in different docs that answer one question, for the same case, differently. */
export async function auditDocs(
  input: AuditInput,
  { newReader, onProgress, signal }: AuditDeps,
): Promise<Audit> {
  const { library, audience, at } = input;
  const plan = planAudit(input);
  const found: Contradiction[][] = [];
  let done = 0;
  let limited = 0;

  async function read(part: AuditPart): Promise<Contradiction[]> {
    const doc = part[0]?.doc;
    const sentences = part.flatMap((passage) => passage.sentences.map((sentence) => asReply(sentence)));
    const { passages } = library.find({ sentences, customer: headingsOf(part), facts: {}, audience });
    if (passages.every((passage) => passage.doc === doc)) return [];
    const request = {
      reply: textOf(part),
      customer: "",
      facts: {},
      passages: unique([...part, ...passages]),
    };
    const { reading, reader } = await newReader().read(request);
    if (reader.limited) limited++;
    return contradictionsIn(reading, part, {
      docs: new Map(request.passages.map(({ doc }) => [doc.path, doc.meta])),
      at,
    });
  }
  const queue = plan.entries();
  async function work(): Promise<void> {
    for (const [index, part] of queue) {
      signal?.throwIfAborted();
      found[index] = await read(part);
      await onProgress?.(++done, plan.length);
      await yieldToEventLoop();
    }
  }
  await Promise.all(Array.from({ length: input.hasModel ? MODEL_CALLS_AT_ONCE : 1 }, work));

  // Each is met from both of its sides.
  const keyed = found
    .flat()
    .map(
      (one) => [one.map(({ path, start, answer }) => `${path} ${start} ${answer}`).join("\n"), one] as const,
    );
  return { docs: docsInForce(input).length, contradictions: [...new Map(keyed).values()], limited };
}

function headingsOf(part: AuditPart): string {
  return unique(part.flatMap(({ headings }) => headings)).join(". ");
}

/** A row becomes one statement for each cell, as a reply would put it: "Canada Delivery time: 7 days." */
function asReply({ text }: DocSentence): string {
  const [first = "", ...cells] = maskSecrets(text).split(" | ");
  const label = first.split(": ").at(-1);
  return cells.length > 0 ? cells.map((cell) => `${label} ${cell.replace(/\.$/, "")}.`).join("\n\n") : first;
}

function textOf(part: AuditPart): string {
  return part.flatMap(({ lead, sentences }) => [...lead.slice(-1), ...sentences].map(asReply)).join("\n\n");
}
