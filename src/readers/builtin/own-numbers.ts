import type { Answer } from "../../engine/answer.js";
import { order } from "../../engine/units.js";
import type { Speech } from "../../language/speech.js";
import type { FoundValue } from "../../language/values.js";
import type { CustomerCase } from "./customer-case.js";
import type { DocStatement } from "./statements.js";

const NEARBY = 24;

/** The customer's own number, which no policy sets: "your $84 will be back", "it came 9 days ago". */
export function isCustomersNumber({ answer, span }: FoundValue, known: CustomerCase): boolean {
  const { reply, customer, speech } = known;
  if (answer.kind !== "quantity" || answer.bound !== "exact" || answer.per || answer.amount === 0)
    return false;
  const [before, after] = [reply.slice(0, span.start), reply.slice(span.end, span.end + NEARBY)];
  if (answer.dimension === "duration") return speech.opens("ago", after) || speech.closes("ago", before);
  if (!speech.closes("their", before)) return false;
  // "The $5 will be back" names a payment, but "the $5 fee" and "your $5 credit" state a rule.
  if (answer.dimension === "money" && speech.opens("payment", after)) return true;
  const isPrice = speech.concepts(after).slice(0, 2).includes(speech.concepts(speech.book.price).join());
  return !isPrice && (known.isFact(answer) || customer.includes(answer.text));
}

/** An amount that the rule may well lead to in this case: a sum worked out, time left, a price above the minimum. */
export function mayFollowFrom(value: Answer, words: string, rule: DocStatement, speech: Speech): boolean {
  const limit = rule.value?.answer;
  if (value.kind !== "quantity" || limit?.kind !== "quantity" || value.bound !== "exact" || value.per)
    return false;
  const standing = order(value, limit);
  if (standing === "equal") return false;
  if (value.dimension !== "money") return standing === "less" && speech.has("tally", words);
  const edge = standing === "more" ? "minimum" : "maximum";
  return speech.has("tally", words) || (speech.has(edge, rule.words) && !speech.has(edge, words));
}
