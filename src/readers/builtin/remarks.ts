import { compare } from "../../engine/compare.js";
import type { Claim, Part, PartKind } from "../../engine/reading.js";
import { order } from "../../engine/units.js";
import type { Cue, Speech } from "../../language/speech.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatements } from "./doc-statements.js";
import { conceptsOf, isOf, valuesIn } from "./subject.js";

const LONGEST_REMARK = 14;
/** Words of a remark that one sentence of the docs may have too, beyond those of the rules cited. */
const MOST_IN_DOCS = { remark: 1, tip: 2 };
const MOST_BESIDE_A_FEELING = 2;
const NEVER: Cue[] = ["gift", "done", "ahead", "vagueTiming", "denial", "sweeping"];

/**
 * The kind of a chatty clause that no claim was read in: a feeling, a tip, or a comment on what went
 * before. It has to be shaped like one, grant nothing, and bring up no rule of its own.
 */
export function remarkKind(
  part: Part,
  previous: Part | undefined,
  claims: Claim[],
  known: CustomerCase,
  docStatements: DocStatements,
): PartKind | undefined {
  const { speech } = known;
  const words = speech.past("filler", part.text);
  if (valuesIn(part, known.values).length > 0 || !isSimple(words, speech)) return undefined;

  const settled = claims.flatMap(({ statements }) =>
    statements.flatMap(({ citation }) => speech.concepts(citation.quote)),
  );
  const isNew = (concept: string): boolean => !settled.includes(concept);
  if (conceptsOf(["policy"], words, speech).some(isNew)) return undefined;
  const inDocs = docStatements.mostInOneSentence(speech.concepts(words).filter(isNew));
  const promises = speech.has("promise", words);
  if (speech.opens("advice", words) && !promises && inDocs <= MOST_IN_DOCS.tip) return "request";
  if (inDocs > MOST_IN_DOCS.remark || speech.opens("company", words)) return undefined;
  const others = speech.concepts(speech.without("feeling", words));
  if (speech.has("feeling", words) && !promises && others.length <= MOST_BESIDE_A_FEELING) return "courtesy";

  const isPlain = !promises && !speech.has("negation", words);
  const followsOn = previous?.kind === "claim" || previous?.kind === "details";
  const isComment =
    ((followsOn || claims.length > 0) && speech.has("reassurance", words)) ||
    (followsOn &&
      (isPlain || (!promises && previous?.kind === "details")) &&
      speech.opens("so", part.text)) ||
    // "Want me to?" and "you can!" add nothing to the claim beside them.
    (claims.length > 0 &&
      !(followsOn && speech.has("negation", words)) &&
      (speech.concepts(words).length === 0 || (isPlain && /:$/.test(words))));
  return isComment && !mayMisapply(claims, known) ? "courtesy" : undefined;
}

/** One short thought, with nothing in it that a promise is made of. */
function isSimple(words: string, speech: Speech): boolean {
  const [, ...tails] = speech.cut("and", words).flatMap((part) => part.split(/[,;:] (?=\p{Ll})/u));
  return (
    words.trim().split(/\s+/).length <= LONGEST_REMARK &&
    !/\d/.test(words) &&
    tails.every((tail) => speech.opens("advice", tail)) &&
    !NEVER.some((cue) => speech.has(cue, words))
  );
}

/** "So you're in time" is wrong when the case has run past the rule, which only a sum would show. */
function mayMisapply(claims: Claim[], { amounts, values }: CustomerCase): boolean {
  const given = [...amounts, ...values].map(({ answer }) => answer);
  if (claims.length === 0) return given.some((one) => one.kind === "date");
  return claims.some(
    ({ answer }) =>
      answer?.kind === "quantity" &&
      given.some((one) =>
        isOf(one, answer.dimension)
          ? compare(one, answer) !== "same" && order(one, answer) !== "less"
          : one.kind === "date" && answer.dimension === "duration",
      ),
  );
}
