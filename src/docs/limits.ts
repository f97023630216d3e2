import { InputError } from "../engine/input-error.js";

const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 20 * MB;
export const MAX_UNPACKED_BYTES = 500 * MB;
export const MAX_DOCS = 20_000;

export const TOO_BIG = "It is over 20 MB, the limit for one file. Split it, or save it without its images.";

export function tooManyDocs(place: string): InputError {
  return new InputError(
    "TOO_MANY_DOCS",
    `${place} holds more than 20,000 docs, which is the limit. Keep only the docs that support relies on.`,
  );
}
