import { maskSecrets } from "../../language/masking.js";
import { readBuiltIn } from "../builtin/read.js";
import type { ReadOutcome, ReadRequest, RewriteRequest } from "../reader.js";
import { crossCheck } from "./cross-check.js";
import type { Model } from "./model.js";
import { asData, layOut, READING_INSTRUCTIONS, REWRITE_INSTRUCTIONS } from "./prompt.js";
import { reportSchema, rewriteSchema } from "./schema.js";
import { verify } from "./verify.js";

export async function readWithModel(model: Model, request: ReadRequest): Promise<ReadOutcome> {
  const prompt = layOut(request);
  const answer = await model.ask({
    name: "reading",
    system: READING_INSTRUCTIONS,
    user: prompt.text,
    schema: reportSchema,
    usable: ({ sentences }) => prompt.reply.size === 0 || sentences.some(({ at }) => prompt.reply.has(at)),
  });
  const builtIn = readBuiltIn(request);
  const harmless = builtIn.parts.filter(({ kind }) => kind !== "unread" && kind !== "claim");
  return {
    reading: crossCheck(verify(answer.value, prompt, harmless), builtIn, request.passages),
    reader: { name: answer.provider, model: answer.model },
    notices: [],
  };
}

export async function rewriteWithModel(model: Model, { reply, mends }: RewriteRequest): Promise<string[]> {
  const items = mends.flatMap(({ sentence, faults }, index) => [
    "",
    `M${index + 1} ${asData(sentence)}`,
    ...faults.flatMap(({ problem, quote }) => [
      `Fault ${asData(maskSecrets(problem))}`,
      `Quote ${asData(maskSecrets(quote))}`,
    ]),
  ]);
  const { value } = await model.ask({
    name: "rewrite",
    system: REWRITE_INSTRUCTIONS,
    user: [`Reply ${asData(reply)}`, ...items].join("\n"),
    schema: rewriteSchema,
    usable: ({ sentences }) => sentences.length === mends.length && sentences.every((one) => one.trim()),
  });
  return value.sentences.map((sentence) => sentence.trim());
}
