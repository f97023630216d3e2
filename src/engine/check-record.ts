import { z } from "zod";
import { factsSchema, readingSchema } from "./reading.js";
import { readerSchema, resultSchema } from "./result.js";

const savedReadingSchema = z.object({
  reading: readingSchema,
  reader: readerSchema,
  notices: z.array(z.string()),
  /** The text that was read. */
  reply: z.string(),
  /** The text that search was run on: the draft, for a suggestion. */
  searched: z.string(),
  /** What each second look searched for. */
  lookedFor: z.array(z.array(z.string())).optional(),
  /** Of the passages that it was read against. */
  fingerprint: z.string(),
  /** A digest of each sentence in them. */
  seen: z.string().optional(),
});
export type SavedReading = z.infer<typeof savedReadingSchema>;

/** All that is kept of a check. It is masked and plain JSON, so it is safe to store. */
export const checkRecordSchema = z.object({
  customer: z.string(),
  facts: factsSchema,
  isFollowUp: z.boolean().optional(),
  result: resultSchema,
  readings: z.array(savedReadingSchema),
});
export type CheckRecord = z.infer<typeof checkRecordSchema>;
