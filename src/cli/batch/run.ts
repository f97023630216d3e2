import { createReadStream } from "node:fs";
import { decodeText } from "../../docs/encoding.js";
import { readCsv } from "../../docs/formats/csv.js";
import { InputError } from "../../engine/input-error.js";
import type { Result, Verdict } from "../../engine/result.js";
import { VERDICT_LABELS } from "../../engine/verdicts.js";
import { readAtMost } from "../read-at-most.js";
import { type BatchEntry, type BatchLine, jsonLines, listedLines, replyOn } from "./lines.js";
import { tableEntries } from "./table.js";

const MAX_BATCH_MB = 100;

/**
 * Checks each reply of a JSON Lines or CSV file (`-` is standard input), and writes a result a line.
 * @returns The exit code: 0 when every line had a verdict, else 2.
 */
export async function runBatch(file: string, check: (line: BatchLine) => Promise<Result>): Promise<number> {
  const { entries, note } = entriesIn(await readInput(file), file);
  if (entries.length === 0) {
    throw new InputError(
      "EMPTY_BATCH",
      "The batch holds no replies. Give JSON Lines, or a CSV with a reply a row.",
    );
  }
  if (note) console.error(note);
  const verdicts: Verdict[] = [];
  for (const { id, read } of entries) {
    let outcome: Result | { error: string };
    try {
      outcome = await check(read());
      verdicts.push(outcome.verdict);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      outcome = { error: error.message };
    }
    await new Promise((written) => process.stdout.write(`${JSON.stringify({ id, ...outcome })}\n`, written));
  }
  if (note || process.stderr.isTTY) console.error(summary(verdicts, entries.length));
  return verdicts.length === entries.length ? 0 : 2;
}

async function readInput(file: string): Promise<string> {
  const input = file === "-" ? process.stdin : createReadStream(file);
  const bytes = await readAtMost(input, MAX_BATCH_MB * 1024 * 1024).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new InputError(
        "NO_BATCH_FILE",
        `${file} could not be read (${code}). Give a file, or - for standard input.`,
      );
    },
  );
  if (!bytes) {
    throw new InputError("TOO_LARGE", `The batch is over ${MAX_BATCH_MB} MB. Split it, and check each part.`);
  }
  const text = decodeText(bytes);
  if (text.startsWith("PK\u0003\u0004")) {
    throw new InputError(
      "BAD_BATCH_FILE",
      `${file} is a workbook or a zip. Save the sheet of replies as CSV.`,
    );
  }
  return text;
}

function entriesIn(text: string, file: string): { entries: BatchEntry[]; note?: string } {
  const lines = listedLines(text) ?? jsonLines(text);
  const isJson =
    /\.(?:jsonl?|ndjson)$/i.test(file) ||
    /^\s*(?:\{|\[\s*\{|$)/.test(text) ||
    lines.some(({ fields }) => fields);
  if (lines.length > 0 && (!isJson || /\.[ct]sv$/i.test(file))) return tableEntries(readCsv(text));
  return { entries: lines.map((line) => ({ id: line.fields?.id ?? null, read: () => replyOn(line) })) };
}

function summary(verdicts: Verdict[], total: number): string {
  const counts = Object.entries(VERDICT_LABELS).flatMap(([verdict, label]) => {
    const count = verdicts.filter((given) => given === verdict).length;
    return count > 0 ? [`${count} ${label}`] : [];
  });
  if (verdicts.length < total) counts.push(`${total - verdicts.length} not checked (see "error")`);
  return `${total} ${total === 1 ? "reply" : "replies"}: ${counts.join(", ")}.`;
}
