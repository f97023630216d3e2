import type { Audience } from "../engine/doc-meta.js";
import { InputError } from "../engine/input-error.js";
import type { Facts } from "../engine/reading.js";
import { type CaseTexts, Masker, type Secrets } from "../language/masking.js";
import { plainDraft } from "../language/plain-draft.js";
import type { CheckParts } from "./check-types.js";

export const MAX_DRAFT = 12_000;

/** Everything about a check but the reply, masked. */
export interface Case extends CheckParts {
  customer: string;
  facts: Facts;
  at: Date;
  audience: Audience;
  audienceUnknown?: boolean;
}

export function refuseIfLong(what: string, text: string): void {
  if (text.length <= MAX_DRAFT) return;
  const [length, most] = [text.length, MAX_DRAFT].map((count) => count.toLocaleString("en"));
  throw new InputError(
    "TOO_LONG",
    `${what} has ${length} characters, and the limit is ${most}. Shorten it and check again.`,
  );
}

/** Plain text with private details masked: the only form that readers and the history ever see. */
export function prepare(
  { draft, customer, facts }: CaseTexts,
  { library }: CheckParts,
  audience: Audience,
): CaseTexts & { secrets: Secrets } {
  const pairs = Object.entries(facts).map(([name, value]) => [plainDraft(name), plainDraft(value)]);
  refuseIfLong("The list of facts", pairs.flat().join(" "));
  const masker = new Masker((address) => library.mentions(address, audience));
  const plain = {
    draft: plainDraft(draft),
    customer: plainDraft(customer),
    facts: Object.fromEntries(pairs),
  };
  return { ...masker.maskAll(plain), secrets: masker.secrets };
}
