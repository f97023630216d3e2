import type { CheckRow } from "../../../db/checks.js";
import type { Library } from "../../docs/library.js";
import type { DocsAnswer } from "../../engine/result.js";
import { Masker, type Secrets } from "../../language/masking.js";
import type { CheckRecord } from "../check-types.js";
import type { DeskInput, DeskParts } from "../desk-types.js";
import type { Asker } from "../ports.js";

export const DAY = 86_400_000;
/** How long a reply can be approved and sent after its check. */
export const CHECK_LIFE = DAY;

/** The part of a check that is not masked. It is stored only sealed. */
export interface Private {
  /** As plain text, ready for the form. */
  typed: DeskInput;
  secrets: Secrets;
}

/** Undefined once the reply is sent, dismissed or expired. */
export function privateOf(row: CheckRow, { vault, now }: DeskParts): Private | undefined {
  if (!row.sealed || now().getTime() - row.createdAt.getTime() > CHECK_LIFE) return undefined;
  return JSON.parse(vault.open(row.sealed));
}

export function recordOf(row: Pick<CheckRow, "kind" | "record">): CheckRecord | undefined {
  return row.kind === "reply" && row.record ? (row.record as CheckRecord) : undefined;
}

export function answerOf(row: Pick<CheckRow, "kind" | "record">): DocsAnswer | undefined {
  return row.kind === "question" && row.record ? (row.record as DocsAnswer) : undefined;
}

/** PostgreSQL's text holds no NUL. */
export function storable(text: string): string {
  return text.replaceAll("\0", "");
}

/** Someone's words, fit for the history. Given the docs, it keeps the addresses that they give. */
export function maskForHistory(
  text: string,
  docs?: { library: Library; asker: Asker },
  known?: Secrets,
): string {
  const masker = new Masker((address) => docs?.library.mentions(address, docs.asker.groups) ?? false, known);
  return masker.mask(storable(text));
}
