import { maskSecrets } from "../../language/masking.js";
import { readBuiltIn } from "../builtin/read.js";
import type { ReadOutcome, ReadRequest, RewriteRequest } from "../reader.js";
import { READING_INSTRUCTIONS, REWRITE_INSTRUCTIONS } from "./instructions.js";
import type { Model } from "./model.js";
import { withNet } from "./net.js";
import { reportSchema, rewriteSchema } from "./schema.js";
import { asData, layOut } from "./sheet.js";
import { verify } from "./verify.js";

export async function readWithModel(model: Model, request: ReadRequest): Promise<ReadOutcome> {
  const sheet = layOut(request);
  const answer = await model.ask({
    name: "reading",
    system: READING_INSTRUCTIONS,
    user: sheet.text,
    schema: reportSchema,
    usable: ({ sentences }) => sheet.reply.size === 0 || sentences.some(({ at }) => sheet.reply.has(at)),
  });
  const builtIn = readBuiltIn(request);
  const harmless = builtIn.parts.filter(({ kind }) => kind !== "unread" && kind !== "claim");
  return {
    reading: withNet(verify(answer.value, sheet, harmless), builtIn, request.passages),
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
