import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { isWebAddress } from "../../connectors/website/site.js";
import { decodeText } from "../../docs/encoding.js";
import { InputError } from "../../engine/input-error.js";
import type { Verdict } from "../../engine/result.js";
import { VERDICT_LABELS } from "../../engine/verdicts.js";
import { MAX_DRAFT } from "../../workflows/check/check.js";
import type { Expectation } from "../../workflows/eval/scores.js";
import { type BatchLine, badLine, type JsonLine, jsonLines, replyOn } from "../batch/lines.js";

export interface EvalCase {
  id: string;
  /** The absolute path of its docs folder, or a website's address. */
  docs: string;
  reply: BatchLine;
  label: Expectation;
}

const EXPECTED: Verdict[] = ["ALLOW", "CAUTION", "HOLD", "ESCALATE"];
const SHOWN_FAULTS = 10;

const extrasSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  docs: z.string().nullish(),
  evidence: z.array(z.object({ doc: z.string() })).nullish(),
  suggestionHas: z.array(z.string()).nullish(),
});
const SHAPES: Record<string, string> = {
  id: "a string",
  docs: "the name of a folder, or a website's address",
  evidence: 'a list like [{"doc": "returns.md"}]',
  suggestionHas: 'a list like ["30 days"]',
};

/** The cases of a folder. Every line is looked at first, so that no call is paid for before a fault is found. */
export async function readCases(folder: string, docs?: string): Promise<EvalCase[]> {
  const file = join(folder, "cases.jsonl");
  const bytes = await readFile(file).catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      "NO_CASES",
      `${file} could not be read (${code}). Give a folder that holds cases.jsonl and docs/.`,
    );
  });
  const cases: EvalCase[] = [];
  const faults: string[] = [];
  for (const line of jsonLines(decodeText(bytes))) {
    try {
      cases.push(caseOn(line, folder, docs ? placeIn(".", docs) : "docs"));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > SHOWN_FAULTS) faults.push(`And ${faults.splice(SHOWN_FAULTS).length} more.`);
  if (faults.length > 0) throw new InputError("BAD_CASES", [`${file} needs mending:`, ...faults].join("\n"));
  if (cases.length === 0) throw new InputError("NO_CASES", `${file} is empty. Add a labelled reply a line.`);
  return cases;
}

function placeIn(folder: string, docs: string): string {
  return isWebAddress(docs) ? docs : resolve(folder, docs);
}

function caseOn(line: JsonLine, folder: string, usualDocs: string): EvalCase {
  const refuse = (problem: string): InputError => badLine(`Line ${line.number}: ${problem}`);
  const reply = replyOn(line);
  if (!reply.draft.trim() || reply.draft.length > MAX_DRAFT)
    throw refuse(`"draft" must hold 1 to ${MAX_DRAFT} characters.`);
  const written = String(line.fields?.expect).trim().toUpperCase();
  const expect = EXPECTED.find((verdict) =>
    [verdict, VERDICT_LABELS[verdict].toUpperCase()].includes(written),
  );
  if (!expect) throw refuse(`"expect" must be one of ${EXPECTED.join(", ")}.`);
  const { data, error } = extrasSchema.safeParse(line.fields);
  if (!data) {
    const field = String(error.issues[0]?.path[0]);
    throw refuse(`"${field}" must be ${SHAPES[field]}.`);
  }
  return {
    id: String(data.id ?? `line ${line.number}`),
    docs: placeIn(folder, data.docs ?? usualDocs),
    reply,
    label: {
      expect,
      evidence: data.evidence?.map(({ doc }) => doc) ?? [],
      suggestionHas: data.suggestionHas ?? [],
    },
  };
}
