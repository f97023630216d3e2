import { z } from "zod";
import { answerSchema } from "./answer.js";
import { compare } from "./compare.js";
import type { Evaluation, Ruling } from "./evaluation.js";
import type { Claim, Part } from "./reading.js";
import { conditionsOf, type WeighedStatement } from "./weigh.js";
import { quoted } from "./words.js";

/** What a doc's owner told an agent, where the docs left it open. */
export const ownerAnswerSchema = z.object({
  /** The owner's name. */
  by: z.string(),
  /** The statements that left it open. It says nothing about any others. */
  about: z.array(z.object({ path: z.string(), quote: z.string(), answer: answerSchema })),
  /** It chose among docs that disagree, and says nothing about which of them a customer falls under. */
  isConflict: z.boolean().optional(),
  /** The answer that they picked. */
  answer: answerSchema.optional(),
  /** The sentences that they wrote, any of which may be sent word for word. */
  sentences: z.array(z.string()),
});
export type OwnerAnswer = z.infer<typeof ownerAnswerSchema>;

/** Its name in a trace. */
export const OWNER_RULE = "ownerAnswer";

/** Settles an Ask first by an owner's answer, if one was given about the very statements that leave it open. */
export function ruleByOwner(
  claim: Claim,
  parts: Part[],
  evaluation: Evaluation,
  given: OwnerAnswer[],
): Ruling | undefined {
  const open = [...evaluation.setAside]
    .filter(([, { outcome }]) => outcome === "conflicts" || outcome === "dependsOnFact")
    .map(([source]) => source);
  const needsFact = open.some((source) => evaluation.setAside.get(source)?.outcome === "dependsOnFact");
  const told = given.find(
    (one) =>
      !(needsFact && one.isConflict) && open.length > 0 && open.every((source) => isAbout(one, source)),
  );
  if (!told || !claim.answer) return undefined;

  const { by, answer, sentences } = told;
  const noted = (ruling: Ruling): Ruling => {
    evaluation.note(OWNER_RULE, `The docs leave this open, and ${by} has answered it.`);
    return ruling;
  };
  const match = answer && compare(claim.answer, answer);
  const basis = open.filter((source) => answer && compare(answer, source.answer) === "same");
  if (answer && match === "differs") {
    if (basis.length === 0) return undefined;
    const headline = `The reply says ${quoted(claim.text)}, but ${by} answered ${answer.kind === "yesNo" ? "otherwise" : answer.text}.`;
    return noted({ verdict: "HOLD", reason: "CONTRADICTS_GOVERNING", basis, headline });
  }
  const conditions = basis[0] && !needsFact ? conditionsOf(basis[0], "requirement", "unknown") : [];
  return match === "same" || sentences.some((one) => isCopied(one, claim, parts))
    ? noted({ verdict: "ALLOW", reason: "SUPPORTED", basis, conditions, headline: `Matches ${by}'s answer.` })
    : undefined;
}

function isAbout({ about }: OwnerAnswer, { citation, answer }: WeighedStatement): boolean {
  return about.some(
    (one) =>
      one.path === citation.path && one.quote === citation.quote && compare(one.answer, answer) === "same",
  );
}

/** The reply has the whole sentence, and the claim stands within it. */
function isCopied(sentence: string, claim: Claim, parts: Part[]): boolean {
  const bare = (text: string): string => text.toLowerCase().replace(/\s|[.!]\s*$/g, "");
  const own = parts[claim.part]?.text;
  return (
    !!own &&
    bare(sentence).includes(bare(own)) &&
    bare(parts.map(({ text }) => text).join("")).includes(bare(sentence))
  );
}
